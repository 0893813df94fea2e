//! Huge pages for the big tables, whose random look-ups otherwise miss the TLB.

/// Asks Linux to back a vector's untouched capacity with huge pages. It may decline.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(vector: &Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: i32 = 14;
    extern "C" {
        fn madvise(start: usize, length: usize, advice: i32) -> i32;
    }
    let start = vector.as_ptr() as usize;
    let end = start + vector.capacity() * size_of::<T>();
    let first = start.next_multiple_of(HUGE_PAGE);
    if first + HUGE_PAGE <= end {
        // SAFETY: the range lies in the vector, and this advice changes no contents.
        unsafe { madvise(first, (end - first) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE) };
    }
}

/// Other systems have no such advice.
#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_vector: &T) {}
