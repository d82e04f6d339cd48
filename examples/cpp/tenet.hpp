// C++17 wrappers that fit any module's generated header.
#pragma once

#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include <tenet/tenet.h>

namespace tenet {

// Owns a world, and passes for its pointer in calls to C.
class World {
  public:
    explicit World(tn_world *(*make)(const tn_config *), const tn_config &config = {})
        : world_(make(&config), tn_world_free) {
        if (!world_) throw std::bad_alloc();
    }

    operator tn_world *() const { return world_.get(); }

    // Throws for a negative status or rule id.
    void check(int result) const {
        if (result < 0) throw std::runtime_error(tn_error_message(*this));
    }

  private:
    std::unique_ptr<tn_world, decltype(&tn_world_free)> world_;
};

// A query as a range of batches. Leaving the loop early, or by an exception, ends the iteration.
template <auto Begin, auto Next, auto End> class Query {
    using Batch = decltype(Begin(nullptr));
    struct Done {};
    struct Iterator {
        Batch &batch;
        bool has_batch;
        Batch &operator*() const { return batch; }
        void operator++() { has_batch = Next(&batch); }
        bool operator!=(Done) const { return has_batch; }
    };

  public:
    explicit Query(tn_world *world) : batch_(Begin(world)) {}
    Query(const Query &) = delete;
    Query &operator=(const Query &) = delete;
    ~Query() { End(&batch_); }

    Iterator begin() { return {batch_, Next(&batch_)}; }
    Done end() const { return {}; }

  private:
    Batch batch_;
};

// Calls a function with each event's target (and fields, if it has any) for as long as this lives. An exception
// cannot cross C, so the function must not throw.
template <class Function, class... Event> class Listener {
    using Callback = tn_status(tn_world *, tn_entity, Event *..., void *);

  public:
    template <class Listen, class Unlisten>
    Listener(const World &world, Listen listen, Unlisten unlisten, Function function)
        : world_(world), unlisten_(unlisten), function_(std::move(function)) {
        world.check(listen(world, 0, call, this));
    }
    Listener(const Listener &) = delete;
    Listener &operator=(const Listener &) = delete;
    ~Listener() { unlisten_(world_, call, this); }

  private:
    static tn_status call(tn_world *, tn_entity target, Event *...event, void *self) noexcept {
        return static_cast<Listener *>(self)->function_(target, *event...);
    }

    tn_world *world_;
    tn_status (*unlisten_)(tn_world *, Callback *, void *);
    Function function_;
};

// Name the event's struct, if it has one: `listen<game_Damage>(...)`.
template <class... Event, class Listen, class Unlisten, class Function>
[[nodiscard]] auto listen(const World &world, Listen add, Unlisten remove, Function function) {
    return Listener<Function, Event...>(world, add, remove, std::move(function));
}

} // namespace tenet
