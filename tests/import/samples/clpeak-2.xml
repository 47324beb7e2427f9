<?xml version="1.0" encoding="utf-8"?>
<clpeak format_version="2" clpeak_version="2.0.18" os="Linux x64">
  <run backend="CUDA" platform="CUDA" device="NVIDIA GeForce RTX 4090" driver="13.0">
    <prop name="Arch" value="sm_89"/>
    <prop name="SMs" value="128"/>
    <category name="fp_compute">
      <test name="single_precision_compute" unit="gflops"><metric name="float">80000</metric></test>
      <test name="wmma_fp16" unit="tflops"><metric name="wmma_fp16">165</metric></test>
      <test name="wmma_fp16_f16" unit="tflops"><metric name="fp16_f16acc">330</metric></test>
      <test name="wmma_bf16" unit="tflops"><metric name="wmma_bf16">165</metric></test>
      <test name="cublas-fp" unit="tflops"><metric name="fp16">310</metric></test>
      <test name="wmma_int8_sparse" unit="tops"><metric name="int8_sparse">1300</metric></test>
    </category>
  </run>
  <run backend="OpenCL" platform="NVIDIA CUDA" device="NVIDIA GeForce RTX 4090" driver="580">
    <category name="bandwidth">
      <test name="single_precision_compute" unit="gflops"><metric name="float4">81000</metric></test>
      <test name="global_memory_bandwidth" unit="gbps"><metric name="float4">950</metric></test>
    </category>
  </run>
</clpeak>
