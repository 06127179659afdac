sources += files(
  'alpha.c',
  'bmp.c',
  'codec.c',
  'depth.c',
  'gif.c',
  'jpeg.c',
  'pages.c',
  'pdf.c',
  'png.c',
  'pnm.c',
  'poppler.c',
  'webp.c',
)
if libtiff.found()
  sources += files('tiff.c', 'tiff_file.c')
endif
if libheif.found()
  sources += files('heif.c')
endif
