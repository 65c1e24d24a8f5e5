//go:build !noasm

#include "go_asm.h"
#include "textflag.h"
#include "real_arm64.h"

// In each routine R0 is dst, R1 is x, R2 is the pass and R3 the twiddles of a part. R4 counts the
// parts. R5 is the bytes between outputs, and R6 between inputs.
#define START \
	MOVD dst_base+0(FP), R0;    \
	MOVD x_base+24(FP), R1;     \
	MOVD p+48(FP), R2;          \
	MOVD pass_twiddles(R2), R3; \
	MOVD pass_parts(R2), R4;    \
	MOVD pass_run(R2), R5;      \
	LSL  $6, R5;                \
	MUL  R4, R5, R6

// BUTTERFLY leaves the sum and the difference of two Complex values.
#define BUTTERFLY(sum, difference, a, b) \
	DIFFERENCE(difference, a, b);       \
	DIFFERENCE(difference+2, a+2, b+2); \
	SUM(sum, a, b);                     \
	SUM(sum+2, a+2, b+2)

TEXT ·split2(SB), NOSPLIT, $0-56
	START
	ADD R6, R1, R7 // input 1

part:
	VLD1.P 32(R3), [V24.D2, V25.D2]
	ADD    R5, R0, R8               // output 1
	MOVD   R5, R9

butterfly:
	VLD1.P 64(R1), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P 64(R7), [V4.D2, V5.D2, V6.D2, V7.D2]
	BUTTERFLY(0, 8, 0, 4)
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	TWIDDLE(8, 25)
	VST1.P TWIDDLED, 64(R8)
	SUBS   $64, R9
	BGT    butterfly
	MOVD   R8, R0
	SUBS   $1, R4
	BGT    part
	RET

// The backward butterfly is the forward one with inputs 1 and 3 exchanged.
TEXT ·split4(SB), NOSPLIT, $0-56
	START
	MOVD pass_direction(R2), R10
	MUL  R6, R10
	ADD  R6<<1, R1, R8           // input 2
	ADD  R10, R8, R7             // input 1, going forward
	SUB  R10, R8, R9             // input 3

part:
	VLD1.P 64(R3), [V24.D2, V25.D2, V26.D2, V27.D2]
	ADD    R5, R0, R10                              // outputs 1 to 3
	ADD    R5, R10, R11
	ADD    R5, R11, R12
	MOVD   R5, R13

butterfly:
	VLD1.P 64(R1), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P 64(R7), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1.P 64(R8), [V8.D2, V9.D2, V10.D2, V11.D2]
	VLD1.P 64(R9), [V12.D2, V13.D2, V14.D2, V15.D2]
	BUTTERFLY(0, 16, 0, 8)
	BUTTERFLY(4, 20, 4, 12)
	BUTTERFLY(0, 8, 0, 4)
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	SUM(4, 16, 22)
	DIFFERENCE(6, 18, 20)
	DIFFERENCE(12, 16, 22)
	SUM(14, 18, 20)
	TWIDDLE(4, 25)
	VST1.P TWIDDLED, 64(R10)
	TWIDDLE(8, 26)
	VST1.P TWIDDLED, 64(R11)
	TWIDDLE(12, 27)
	VST1.P TWIDDLED, 64(R12)
	SUBS   $64, R13
	BGT    butterfly
	MOVD   R12, R0
	SUBS   $1, R4
	BGT    part
	RET

// For each part and each k up to half the radix, this runs through the butterflies and makes their
// outputs k and radix−k. R7 is the radix, R8 is k, R9 is radix−k or 0, and R10 the roots of k.
TEXT ·splitOdd(SB), NOSPLIT, $0-56
	START
	MOVD pass_radix(R2), R7

part:
	MOVD pass_roots(R2), R10
	MOVD $0, R8
	MOVD $0, R9

output:
	ADD  R8<<4, R3, R11
	VLD1 (R11), [V24.D2]
	ADD  R9<<4, R3, R11
	VLD1 (R11), [V25.D2]
	MADD R8, R0, R5, R11 // the two outputs
	MADD R9, R0, R5, R12
	MOVD $0, R13

butterfly:
	ADD  R13, R1, R14
	VLD1 (R14), [V0.D2, V1.D2, V2.D2, V3.D2]
	ZERO(4)
	ZERO(6)
	ADD  $16, R10, R15
	SUB  $1, R7, R19

input:
	ADD    R6, R14
	VLD1   (R14), [V8.D2, V9.D2, V10.D2, V11.D2]
	VLD1.P 16(R15), [V12.D2]
	ADD_SCALED(0, 8, 12, 0)
	ADD_SCALED(2, 10, 12, 0)
	SUBTRACT_SCALED(4, 10, 12, 1)
	ADD_SCALED(6, 8, 12, 1)
	SUBS   $1, R19
	BGT    input

	BUTTERFLY(0, 8, 0, 4)
	TWIDDLE(8, 25)
	VST1.P TWIDDLED, 64(R12)
	TWIDDLE(0, 24)
	VST1.P TWIDDLED, 64(R11)
	ADD    $64, R13
	CMP    R5, R13
	BLT    butterfly

	ADD R7<<4, R10
	ADD $1, R8
	SUB R8, R7, R9
	CMP R9, R8
	BLT output

	MADD R7, R0, R5, R0
	ADD  R5, R1
	ADD  R7<<4, R3
	SUBS $1, R4
	BGT  part
	RET
