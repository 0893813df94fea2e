#[cfg(target_arch = "x86_64")]
mod fast {
    use std::arch::x86_64::*;

    #[target_feature(enable = "sse2")]
    pub fn sum(a: i32, b: i32) -> i32 {
        _mm_cvtsi128_si32(_mm_add_epi32(_mm_set1_epi32(a), _mm_set1_epi32(b)))
    }
}

#[cfg(target_arch = "aarch64")]
mod fast {
    use std::arch::aarch64::*;

    pub fn sum(a: i32, b: i32) -> i32 {
        unsafe { vgetq_lane_s32::<0>(vaddq_s32(vdupq_n_s32(a), vdupq_n_s32(b))) }
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod fast {
    pub fn sum(a: i32, b: i32) -> i32 {
        a + b
    }
}

pub fn sum(a: i32, b: i32) -> i32 {
    unsafe { fast::sum(a, b) }
}
