player = executable(
  'player', 'player.c', '../../src/profile/module/sender.c', include_directories: includes, dependencies: threads,
)
