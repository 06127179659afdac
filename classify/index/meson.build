sources += files(
  'index.c',
  'isolation.c',
  'search.c',
  'shortlist.c',
)
