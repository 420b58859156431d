// ThreadSanitizer takes each iteration of a parallel loop for a thread of its
// own, although they run one after another.

func.func private @__tsan_get_current_fiber() -> index
func.func private @__tsan_create_fiber(i32) -> index
func.func private @__tsan_switch_to_fiber(index, i32)
func.func private @__tsan_release(index)
func.func private @__tsan_acquire(index)
