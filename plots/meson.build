sources += files(
  'charts/accuracy.c', 'charts/breakdown.c', 'charts/canvas.c', 'charts/chart.c', 'charts/details.c',
  'charts/energy.c', 'charts/hierarchy.c', 'charts/item_details.c', 'charts/items.c', 'charts/kinds.c',
  'charts/memory.c', 'charts/names.c', 'charts/patterns.c', 'charts/phases.c', 'charts/plot.c', 'charts/points.c',
  'charts/ratio.c', 'charts/roof_choice.c', 'charts/roofline.c', 'charts/roofs.c', 'charts/sweep.c', 'charts/text_metrics.c',
  'charts/timeline.c',
  'gnuplot/chart_files.c', 'gnuplot/draw.c', 'gnuplot/glyphs.c', 'gnuplot/process.c', 'gnuplot/script.c',
  'gnuplot/script_file.c', 'gnuplot/series.c', 'gnuplot/svg.c', 'gnuplot/terminal.c', 'gnuplot/web.c',
  'layout/box.c', 'layout/collision_map.c', 'layout/labels.c', 'layout/layout.c', 'layout/legend.c',
  'layout/line_labels.c', 'layout/margins.c', 'layout/page.c', 'layout/placer.c', 'layout/point_labels.c',
  'layout/ticks.c',
)
