sources += files(
  'appearance.c',
  'calibration.c',
  'classify.c',
  'coins.c',
  'latent_congealed.c',
  'latent_examples.c',
  'probability.c',
  'readings.c',
  'score.c',
  'vote.c',
)
