sources += files('../core/ranks.c', '../data/counters.c')
