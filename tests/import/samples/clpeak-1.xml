<?xml version="1.0" encoding="utf-8"?>
<clpeak os="Linux x64">
  <platform name="NVIDIA CUDA">
    <device name="Quadro K620" driver_version="500.0" compute_units="3" clock_frequency="1124" clock_frequency_unit="MHz">
      <global_memory_bandwidth unit="gbps"><float>25.5</float><float4>260</float4></global_memory_bandwidth>
      <single_precision_compute unit="gflops"><float>570</float><float4>850</float4></single_precision_compute>
      <integer_compute unit="giops"><int>280</int></integer_compute>
    </device>
  </platform>
</clpeak>
