bufx_library(BufxSupport Threads.cpp Workers.cpp)
