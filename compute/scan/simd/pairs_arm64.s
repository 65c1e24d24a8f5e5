//go:build !noasm

#include "textflag.h"
#include "real_arm64.h"

// In each routine R0 is the strip, R1 counts the strips, R2 is the first row, R3 the bytes in a
// row, and R4 the column. R10 to R13 move along the four rows.
#define START \
	MOVD out_base+0(FP), R0;   \
	MOVD out_len+8(FP), R1;    \
	MOVD rows_base+24(FP), R2; \
	MOVD rows_len+32(FP), R3;  \
	LSL  $3, R3;               \
	MOVD columns_base+48(FP), R4

#define REWIND_ROWS \
	MOVD R2, R10;      \
	ADD  R3, R10, R11; \
	ADD  R3, R11, R12; \
	ADD  R3, R12, R13

// A strip takes eight registers.
#define ZERO_STRIP(d) \
	ZERO(d);   \
	ZERO(d+2); \
	ZERO(d+4); \
	ZERO(d+6)

// STORE_MEANS stores the strip in V0 to V7, times the scale in F31.
#define STORE_MEANS \
	SCALED(0, 0, 31, 0);                         \
	SCALED(2, 2, 31, 0);                         \
	SCALED(4, 4, 31, 0);                         \
	SCALED(6, 6, 31, 0);                         \
	VST1.P [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0); \
	VST1.P [V4.D2, V5.D2, V6.D2, V7.D2], 64(R0)

// ROW_PRODUCTS adds a value of one row times those of two columns, in V16 and V18.
#define ROW_PRODUCTS(row, sum) \
	FLDPQ.P 32(row), (F20, F21); \
	ADD_PRODUCT(sum, 20, 16);    \
	ADD_PRODUCT(sum+8, 20, 18)

TEXT ·addProducts(SB), NOSPLIT, $0-80
	START
	MOVD stride+72(FP), R5
	LSL  $5, R5
	B    more

columns:
	MOVD   R0, R6
	VLD1.P 64(R6), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1.P 64(R6), [V4.D2, V5.D2, V6.D2, V7.D2]
	VLD1.P 64(R6), [V8.D2, V9.D2, V10.D2, V11.D2]
	VLD1   (R6), [V12.D2, V13.D2, V14.D2, V15.D2]
	REWIND_ROWS
	MOVD   R4, R6
	ADD    R5, R4, R7
	MOVD   R3, R8

value:
	FLDPQ.P 32(R6), (F16, F17)
	FLDPQ.P 32(R7), (F18, F19)
	ROW_PRODUCTS(R10, 0)
	ROW_PRODUCTS(R11, 2)
	ROW_PRODUCTS(R12, 4)
	ROW_PRODUCTS(R13, 6)
	SUBS    $32, R8
	BGT     value
	VST1.P  [V0.D2, V1.D2, V2.D2, V3.D2], 64(R0)
	VST1.P  [V4.D2, V5.D2, V6.D2, V7.D2], 64(R0)
	VST1.P  [V8.D2, V9.D2, V10.D2, V11.D2], 64(R0)
	VST1.P  [V12.D2, V13.D2, V14.D2, V15.D2], 64(R0)
	ADD     R5<<1, R4

more:
	SUBS $2, R1
	BGE  columns
	RET

// CROSS adds a value of one row times the conjugate of the column's, in V24 to V27.
#define CROSS(row, re, im) \
	VLD1.P 64(row), [V28.D2, V29.D2, V30.D2, V31.D2]; \
	ADD_PRODUCT(re, 28, 24);                          \
	ADD_PRODUCT(im, 30, 24);                          \
	ADD_PRODUCT(re, 30, 26);                          \
	SUBTRACT_PRODUCT(im, 28, 26)

#define POWER(sum, re, im) \
	ADD_PRODUCT(sum, re, re); \
	ADD_PRODUCT(sum, im, im)

TEXT ·coherences(SB), NOSPLIT, $0-96
	START
	B more

column:
	ZERO_STRIP(0)
	REWIND_ROWS
	MOVD runs+72(FP), R5

run:
	ZERO_STRIP(8)
	ZERO_STRIP(16)
	MOVD length+80(FP), R6

value:
	VLD1.P 64(R4), [V24.D2, V25.D2, V26.D2, V27.D2]
	CROSS(R10, 8, 16)
	CROSS(R11, 10, 18)
	CROSS(R12, 12, 20)
	CROSS(R13, 14, 22)
	SUBS   $1, R6
	BGT    value
	POWER(0, 8, 16)
	POWER(2, 10, 18)
	POWER(4, 12, 20)
	POWER(6, 14, 22)
	SUBS   $1, R5
	BGT    run

	FMOVD scale+88(FP), F31
	STORE_MEANS

more:
	SUBS $1, R1
	BGE  column
	RET

// ALIGN adds the size of the real part of what CROSS adds.
#define ALIGN(row, sum) \
	VLD1.P 64(row), [V8.D2, V9.D2, V10.D2, V11.D2]; \
	PRODUCT(8, 8, 24);                              \
	PRODUCT(10, 10, 26);                            \
	SUM(8, 8, 10);                                  \
	ABSOLUTE(8);                                    \
	SUM(sum, sum, 8)

TEXT ·alignments(SB), NOSPLIT, $0-88
	START
	FMOVD scale+80(FP), F31
	B     more

column:
	ZERO_STRIP(0)
	REWIND_ROWS
	MOVD length+72(FP), R5

value:
	VLD1.P 64(R4), [V24.D2, V25.D2, V26.D2, V27.D2]
	ALIGN(R10, 0)
	ALIGN(R11, 2)
	ALIGN(R12, 4)
	ALIGN(R13, 6)
	SUBS   $1, R5
	BGT    value
	STORE_MEANS

more:
	SUBS $1, R1
	BGE  column
	RET
