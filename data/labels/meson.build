sources += files(
  'emnist.c',
  'file_table.c',
  'headings.c',
  'label_array.c',
  'label_file.c',
  'label_list.c',
  'label_table.c',
  'labels.c',
  'names.c',
  'text_table.c',
)
