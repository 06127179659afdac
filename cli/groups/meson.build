cli_sources += files('contact_sheet.c', 'cut.c', 'files.c')
