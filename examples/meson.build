executable('from_memory', 'from_memory.c', dependencies: glyphfit_dep)
