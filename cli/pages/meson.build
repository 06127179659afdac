cli_sources += files(
  'hocr.c',
  'json.c',
  'overlay.c',
  'plain.c',
  'stream.c',
  'writer.c',
)
