//go:build !noasm

#include "textflag.h"
#include "real_arm64.h"

TEXT ·widen(SB), NOSPLIT, $0-40
	MOVD  low+0(FP), R0
	MOVD  high+8(FP), R1
	MOVD  x_base+16(FP), R2
	MOVD  x_len+24(FP), R3
	FLDPQ (R0), (F0, F1)
	FLDPQ (R1), (F2, F3)
	B     more

value:
	FLDPQ.P 32(R2), (F4, F5)
	LEAST(0, 0, 4)
	GREATEST(2, 2, 4)

more:
	SUBS  $1, R3
	BGE   value
	FSTPQ (F0, F1), (R0)
	FSTPQ (F2, F3), (R1)
	RET

TEXT ·affine(SB), NOSPLIT, $0-48
	MOVD  m+0(FP), R0
	MOVD  x_base+8(FP), R1
	MOVD  x_len+16(FP), R2
	MOVD  scale+32(FP), R3
	MOVD  shift+40(FP), R4
	FLDPQ (R3), (F4, F5)
	FLDPQ (R4), (F6, F7)
	ZERO(0)
	ZERO(2)
	B     more

value:
	FLDPQ   (R1), (F8, F9)
	PRODUCT(8, 8, 4)
	SUM(8, 8, 6)
	FSTPQ.P (F8, F9), 32(R1)
	PRODUCT(10, 8, 8)
	SUM(0, 0, 8)
	SUM(2, 2, 10)

more:
	SUBS $1, R2
	BGE  value
	VST1 [V0.D2, V1.D2, V2.D2, V3.D2], (R0)
	RET

TEXT ·multiply(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD x_base+24(FP), R2
	MOVD by_base+48(FP), R3
	B    more

value:
	VLD1.P 64(R2), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P 16(R3), [V4.D2]
	TWIDDLE(0, 4)
	VST1.P TWIDDLED, 64(R0)

more:
	SUBS $1, R1
	BGE  value
	RET

TEXT ·cross(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD x_base+24(FP), R2
	MOVD y_base+48(FP), R3
	B    more

value:
	VLD1.P 64(R2), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P 64(R3), [V4.D2, V5.D2, V6.D2, V7.D2]
	PRODUCT(8, 0, 4)
	PRODUCT(10, 2, 4)
	ADD_PRODUCT(8, 2, 6)
	SUBTRACT_PRODUCT(10, 0, 6)
	VST1.P [V8.D2, V9.D2, V10.D2, V11.D2], 64(R0)

more:
	SUBS $1, R1
	BGE  value
	RET

TEXT ·blend(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), R0
	MOVD dst_len+8(FP), R1
	MOVD x_base+24(FP), R2
	MOVD weights_base+48(FP), R3
	MOVD weights_len+56(FP), R4
	LSL  $6, R1, R5              // bytes in a series
	B    more

value:
	ZERO(0)
	ZERO(2)
	MOVD R2, R6
	MOVD $0, R7

weight:
	FMOVD  (R3)(R7<<3), F8
	VLD1   (R6), [V4.D2, V5.D2, V6.D2, V7.D2]
	ADD_SCALED(0, 4, 8, 0)
	ADD_SCALED(2, 6, 8, 0)
	ADD    R5, R6
	ADD    $1, R7
	CMP    R4, R7
	BLT    weight
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	ADD    $64, R2

more:
	SUBS $1, R1
	BGE  value
	RET

TEXT ·addPower(SB), NOSPLIT, $0-80
	MOVD  sum+0(FP), R0
	MOVD  z_base+8(FP), R1
	MOVD  z_len+16(FP), R2
	MOVD  a_base+32(FP), R3
	MOVD  b_base+56(FP), R4
	FLDPQ (R0), (F0, F1)
	B     more

value:
	VLD1.P  64(R1), [V2.D2, V3.D2, V4.D2, V5.D2]
	FLDPQ.P 32(R3), (F6, F7)
	FLDPQ.P 32(R4), (F8, F9)
	PRODUCT(2, 2, 2)
	ADD_PRODUCT(2, 4, 4)
	PRODUCT(2, 2, 6)
	PRODUCT(2, 2, 8)
	SUM(0, 0, 2)

more:
	SUBS  $1, R2
	BGE   value
	FSTPQ (F0, F1), (R0)
	RET
