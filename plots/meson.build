sources += files(
  'canvas.c', 'chart.c', 'gnuplot.c', 'layout.c', 'legend.c', 'letters.c', 'margins.c', 'place.c', 'place_line.c', 'place_point.c', 'plot.c', 'script.c', 'seal.c', 'series.c',
  'space.c', 'terminal.c', 'ticks.c', 'type.c',
  'charts/accuracy.c', 'charts/breakdown.c', 'charts/items.c', 'charts/memory.c', 'charts/names.c', 'charts/patterns.c',
  'charts/phases.c', 'charts/points.c', 'charts/ratio.c',
  'charts/roofline.c', 'charts/roofs.c', 'charts/sweep.c', 'charts/timeline.c',
)
