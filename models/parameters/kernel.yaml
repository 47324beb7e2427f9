# Compiled kernels: those given by their totals, and the textbook matmuls.

issue.share:
  meaning: share of a pipe's peak left to compiled loops
  cause: lanes
  bounds: [0.5, 1]
  start: 0.95
  fitted: {gpu: 0.969}
  data: 650 times in h100, h100-graph, h100-rows, hopper, neusight
  assumed: {cpu: 0.94}

issue.item-slots:
  meaning: issue slots for the addresses, loads and stores of a thread's element or vector
  cause: lanes
  bounds: [2, 100]
  start: 10
  fitted: {hopper: 28.3}
  data: 926 times in h100, h100-graph, hopper
  assumed: {gpu: 10}

issue.barrier-slots:
  meaning: issue slots of each thread for a barrier and the branch that follows it
  cause: lanes
  bounds: [1, 30]
  start: 4
  fitted: {gpu: 10.7}
  data: 63 times in h100, h100-graph

kernel.overlap:
  meaning: power of the soft maximum of work on chip and memory time; 1 adds the two
  cause: occupancy
  bounds: [1, 12]
  start: 4
  fitted: {gpu: 3.14}
  data: 966 times in h100, h100-graph, h100-rows, hopper, neusight
  assumed: {cpu: 2.11}

kernel.cache-overlap:
  meaning: the same for work on chip and the caches' time, which a warp waits for in turn
  cause: occupancy
  bounds: [1, 12]
  start: 2
  fitted: {gpu: 2.27}
  data: 1276 times in h100, h100-graph, h100-rows, hopper, neusight

gather.cycles:
  meaning: cycles of a CPU's core for each strided load
  cause: lanes
  bounds: [0.25, 8]
  assumed: {all: 1}

l1.reload-miss:
  meaning: share of the loads of a neighbour's data that miss L1
  cause: cache
  bounds: [0, 1]
  start: 0.8
  fitted: {gpu: 0.612}
  data: 235 times in h100, h100-graph
  assumed: {cpu: 0.8}

l1.reload-wait:
  meaning: share of L1's latency that each such load adds to its thread's wait
  cause: latency
  bounds: [0, 2]
  start: 0.5
  fitted: {gpu: 0.451}
  data: 235 times in h100, h100-graph

l2.scatter-bytes:
  meaning: bytes that L2 could move in the time of one scattered store
  unit: B
  cause: cache
  bounds: [32, 512]
  start: 128
  fitted: {gpu: 138}
  data: 382 times in h100, h100-graph, hopper
  assumed: {cpu: 160}

dram.merge-bytes:
  meaning: bytes that DRAM could move in the time of fetching a sector for such stores
  unit: B
  cause: cache
  bounds: [16, 512]
  start: 64
  fitted: {gpu: 170}
  data: 72 times in h100, h100-graph

textbook.tiled-words:
  meaning: shared-memory words for each multiply-add of the tiled matmul, one of B and a part of a broadcast of A
  cause: shared
  bounds: [1, 2.5]
  start: 1.5
  fitted: {all: 1.7}
  data: 132 times in deepbench, h100, h100-graph

textbook.refill-bytes:
  meaning: bytes of shared memory that take as long as a row of a warp's refill of the tiles
  unit: B
  cause: shared
  bounds: [1, 40]
  start: 8
  fitted: {gpu: 8.95}
  data: 108 times in deepbench, h100, h100-graph

textbook.naive-words:
  meaning: L1 words that the naive matmul's two loads take at least
  cause: cache
  bounds: [1, 3]
  start: 2
  fitted: {all: 2.09}
  data: 54 times in h100, h100-graph

textbook.naive-bytes:
  meaning: bytes of L1 that take as long as the issue of its load from A
  unit: B
  cause: cache
  bounds: [0, 8]
  start: 4
  fitted: {gpu: 3.56}
  data: 132 times in h100, h100-graph, hopper

textbook.row-bytes:
  meaning: the same for each row of A that a warp spans
  unit: B
  cause: cache
  bounds: [0, 8]
  start: 1
  fitted: {gpu: 0.986}
  data: 132 times in h100, h100-graph, hopper

textbook.conflict-bytes:
  meaning: the same for each of those rows that fall on the same banks
  unit: B
  cause: cache
  bounds: [0, 8]
  start: 2
  fitted: {gpu: 1.56}
  data: 132 times in h100, h100-graph, hopper

textbook.latencies:
  meaning: a CPU's time for a step of the textbook loops, over a multiply-add's latency
  cause: lanes
  bounds: [0.2, 2]
  start: 1
  fitted: {all: 0.433}
  data: 37 times in zen5

loop.streaming-share:
  meaning: least share of a profiled loop's time that its traffic at some level needs, if the loop counts as a stream
  cause: none
  bounds: [0.05, 0.5]
  assumed: {all: 0.2}
