# The mod has no executable: the game's own is given this pack's path.
tenet_add_pack(combat_mod SOURCE armor.tenet OUTPUT armor.tpack)
