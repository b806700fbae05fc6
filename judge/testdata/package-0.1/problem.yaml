name: Maze With Keys
uuid: c84d3b17-4818-8018-8a97-466c409627e9
source: TopCoder SRM 736
type: pass-fail
validation: default
limits:
  memory: 256
keywords: mazewright maze-with-keys
