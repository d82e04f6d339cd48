// A week in a garden. Two modules, each with a world of its own, are joined by the host.
#include <iostream>

#include "garden.h"
#include "sky.h"
#include "tenet.hpp"

namespace {

using Bed = tenet::Query<garden_Bed_begin, garden_Bed_next, garden_Bed_end>;

sky_Weather forecast(const tenet::World &sky, int day) {
    auto query = sky_Forecast_default();
    query.day = day;
    sky_Weather weather{};
    sky.check(sky_Forecast_match(sky, &query, &weather));
    return weather;
}

void tend_for_a_week() {
    const tenet::World sky(sky_world_new);
    const tenet::World garden(garden_world_new);

    int rainfall = 0;
    const auto gauge = tenet::listen<garden_Rain>(garden, garden_Rain_listen, garden_Rain_unlisten,
                                                  [&](tn_entity, const garden_Rain &rain) {
                                                      rainfall += rain.amount;
                                                      return TN_OK;
                                                  });

    int full_cans = 1;
    const auto gardener = tenet::listen(garden, garden_Wilt_listen, garden_Wilt_unlisten, [&](tn_entity plant) {
        std::cout << "  The " << tn_text(garden, garden_Plant_get(garden, plant)->name);
        if (full_cans == 0) {
            std::cout << " wilts.\n";
            return TN_OK;
        }
        std::cout << " is watered just in time.\n";
        full_cans--;
        garden_Pot_get(garden, plant)->water += 10;
        return TN_CANCELLED;
    });

    garden.check(tn_init(garden));
    for (int day = 1; day <= 7; day++) {
        const auto weather = forecast(sky, day);
        std::cout << "Day " << day << " brings " << tn_text(sky, weather.name) << ".\n";
        auto rain = garden_Rain_default();
        rain.amount = weather.rain;
        garden.check(garden_Rain_send(garden, TN_NONE, &rain));
        garden.check(tn_update(garden, 1));
    }

    std::cout << "After " << rainfall << " mm of rain:\n";
    for (const auto &batch : Bed(garden))
        for (int i = 0; i < batch.count; i++)
            std::cout << "  The " << tn_text(garden, batch.Plant[i].name) << " is " << batch.Plant[i].height
                      << " cm tall.\n";
}

} // namespace

int main() {
    try {
        tend_for_a_week();
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
