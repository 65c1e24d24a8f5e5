// A Real takes two neighbouring registers, and a Complex four. These macros take the number of the
// first, with the result first. Go's assembler lacks most of the instructions, so they are encoded
// as in the Arm Architecture Reference Manual, section C7.2.
//
// Each routine rounds as its AVX2 version does.
#define ENCODE(code, d, n, m) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define BY_REAL(code, d, n, m) ENCODE(code, d, n, m); ENCODE(code, (d)+1, (n)+1, (m)+1)
#define BY_LANE(code, d, n, m, lane) ENCODE(code|(lane)<<11, d, n, m); ENCODE(code|(lane)<<11, (d)+1, (n)+1, m)

#define ZERO(d) BY_REAL(0x6e201c00, d, d, d)                    // EOR
#define SUM(d, n, m) BY_REAL(0x4e60d400, d, n, m)               // FADD
#define DIFFERENCE(d, n, m) BY_REAL(0x4ee0d400, d, n, m)        // FSUB
#define PRODUCT(d, n, m) BY_REAL(0x6e60dc00, d, n, m)           // FMUL
#define ADD_PRODUCT(d, n, m) BY_REAL(0x4e60cc00, d, n, m)       // FMLA
#define SUBTRACT_PRODUCT(d, n, m) BY_REAL(0x4ee0cc00, d, n, m)  // FMLS
#define LEAST(d, n, m) BY_REAL(0x4ee0f400, d, n, m)             // FMIN
#define GREATEST(d, n, m) BY_REAL(0x4e60f400, d, n, m)          // FMAX
#define ABSOLUTE(d) BY_LANE(0x4ee0f800, d, d, 0, 0)             // FABS

// These multiply by one of the two numbers in register m.
#define SCALED(d, n, m, lane) BY_LANE(0x4fc09000, d, n, m, lane)          // FMUL
#define ADD_SCALED(d, n, m, lane) BY_LANE(0x4fc01000, d, n, m, lane)      // FMLA
#define SUBTRACT_SCALED(d, n, m, lane) BY_LANE(0x4fc05000, d, n, m, lane) // FMLS

// TWIDDLE sets V28 to V31 to the Complex z times the complex128 in register by.
#define TWIDDLE(z, by) \
	SCALED(28, z, by, 0);              \
	SCALED(30, (z)+2, by, 0);          \
	SUBTRACT_SCALED(28, (z)+2, by, 1); \
	ADD_SCALED(30, z, by, 1)

#define TWIDDLED [V28.D2, V29.D2, V30.D2, V31.D2]
