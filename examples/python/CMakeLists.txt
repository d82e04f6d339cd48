tenet_add_library(toll SHARED SOURCE toll.tenet)

# One name on every system, for main.py's argument.
set_target_properties(toll PROPERTIES PREFIX "" SUFFIX .so)
