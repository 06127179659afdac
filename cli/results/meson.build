cli_sources += files('folder.c', 'mark.c', 'results.c')
