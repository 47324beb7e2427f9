sources += files(
  'chips.c', 'clinfo.c', 'clpeak.c', 'clpeak_csv.c', 'clpeak_json.c', 'clpeak_text.c', 'clpeak_xml.c', 'device.c',
  'devicequery.c', 'ert.c', 'facts.c', 'foreign_json.c', 'lscpu.c', 'nvidia_smi.c', 'stream.c', 'stream_judge.c',
  'csv_table.c', 'unnamed.c',
)
