# Builds against an installed Tenet, which pkg-config finds:
#
#     make PKG_CONFIG_PATH=PREFIX/lib/pkgconfig && ./toll

pkg_config = $(shell PKG_CONFIG_PATH="$(PKG_CONFIG_PATH)" pkg-config $(1) tenet)
ifneq ($(MAKECMDGOALS),clean)
TENET := $(call pkg_config,--variable=tenet)
TENET_CFLAGS := $(call pkg_config,--cflags)
TENET_LIBS := $(call pkg_config,--libs)
endif

toll: main.o generated/toll.o
	$(CC) $(LDFLAGS) $^ $(TENET_LIBS) -o $@

%.o: %.c generated/toll.h
	$(CC) $(CFLAGS) $(TENET_CFLAGS) -Igenerated -c $< -o $@

# Tenet leaves unchanged files untouched, so the stamp records that it ran. The depfile adds the imports and the
# empty recipe makes Make look at the files' ages again. If a generated file is missing, Tenet runs whatever the ages.
GENERATED := generated/toll.h generated/toll.c generated/toll.d
generated/toll.stamp: toll.tenet $(TENET) $(if $(filter-out $(wildcard $(GENERATED)),$(GENERATED)),always)
	$(TENET) build $< -o generated --depfile generated/toll.d --depfile-target $@
	touch $@
generated/toll.h generated/toll.c: generated/toll.stamp ;
-include generated/toll.d

test:
	$(TENET) test toll.tenet

clean:
	rm -rf toll main.o generated

.PHONY: always test clean
