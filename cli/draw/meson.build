cli_sources += files(
  'canvas.c',
  'chart.c',
  'confusion.c',
  'congeal_sheet.c',
  'explanation.c',
  'mistakes.c',
  'page.c',
  'templates.c',
)
