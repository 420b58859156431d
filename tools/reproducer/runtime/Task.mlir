// A task in flight sleeps first, so that the thread which started it gets ahead.
// Each sleeps half as long as the one before, which a wait for it must not hide.

func.func private @usleep(index)

memref.global "private" @task.microseconds : memref<index> = dense<1000000>

func.func private @task.next_delay() -> index {
  %c2 = arith.constant 2 : index
  %microseconds = memref.get_global @task.microseconds : memref<index>
  %delay = memref.load %microseconds[] : memref<index>
  %half = arith.divui %delay, %c2 : index
  memref.store %half, %microseconds[] : memref<index>
  return %delay : index
}
