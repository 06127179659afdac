sources += files(
  'alpha.c',
  'bmp.c',
  'codec.c',
  'depth.c',
  'gif.c',
  'jpeg.c',
  'pages.c',
  'pdf/images.c',
  'pdf/layout.c',
  'pdf/library.c',
  'pdf/objects.c',
  'pdf/pdf.c',
  'pdf/poppler.c',
  'png.c',
  'pnm.c',
  'square.c',
  'webp.c',
)
if libtiff.found()
  sources += files('tiff/file.c', 'tiff/pixels.c', 'tiff/tiff.c')
endif
if libheif.found()
  sources += files('heif.c')
endif
