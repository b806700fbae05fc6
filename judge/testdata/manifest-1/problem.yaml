name: Maze With Keys
uuid: 8067e923-af41-81da-b6f0-3b2b67c89018
author: A Setter
source: TopCoder SRM 736
validation: default
limits:
    memory: 256
keywords: mazewright maze-with-keys
license: cc0
