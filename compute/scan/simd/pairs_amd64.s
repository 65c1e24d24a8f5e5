//go:build !noasm

#include "textflag.h"

// In each routine DI is the strip, R8 counts the strips, SI is the first row, R9
// and R10 are the bytes in one row and in three, and BX is the column.
#define START \
	SHLQ $3, R9; \
	LEAQ (R9)(R9*2), R10

#define CLEAR(a, b, c, d) \
	VXORPD a, a, a; \
	VXORPD b, b, b; \
	VXORPD c, c, c; \
	VXORPD d, d, d

#define SCALE(by, a, b, c, d) \
	VMULPD by, a, a; \
	VMULPD by, b, b; \
	VMULPD by, c, c; \
	VMULPD by, d, d

#define LOAD(offset, a, b, c, d) \
	VMOVUPD offset(DI), a;      \
	VMOVUPD (offset+32)(DI), b; \
	VMOVUPD (offset+64)(DI), c; \
	VMOVUPD (offset+96)(DI), d

#define STORE(a, b, c, d) \
	VMOVUPD a, (DI);   \
	VMOVUPD b, 32(DI); \
	VMOVUPD c, 64(DI); \
	VMOVUPD d, 96(DI); \
	ADDQ    $128, DI

// PRODUCT adds a value of one row times those of two columns, in Y12 and Y13.
#define PRODUCT(row, a, b) \
	VMOVUPD     row, Y14;    \
	VFMADD231PD Y12, Y14, a; \
	VFMADD231PD Y13, Y14, b

TEXT ·addProductsAVX2(SB), NOSPLIT, $0-80
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), R8
	MOVQ rows_base+24(FP), SI
	MOVQ rows_len+32(FP), R9
	MOVQ columns_base+48(FP), BX
	MOVQ stride+72(FP), R11
	START
	SHLQ $5, R11
	LEAQ (SI)(R9*1), R12         // the end of the first row
	JMP  more

columns:
	LOAD(0, Y0, Y1, Y2, Y3)
	LOAD(128, Y4, Y5, Y6, Y7)
	MOVQ SI, AX
	MOVQ BX, DX

value:
	VMOVUPD (DX), Y12
	VMOVUPD (DX)(R11*1), Y13
	PRODUCT((AX), Y0, Y4)
	PRODUCT((AX)(R9*1), Y1, Y5)
	PRODUCT((AX)(R9*2), Y2, Y6)
	PRODUCT((AX)(R10*1), Y3, Y7)
	ADDQ    $32, AX
	ADDQ    $32, DX
	CMPQ    AX, R12
	JCS     value
	STORE(Y0, Y1, Y2, Y3)
	STORE(Y4, Y5, Y6, Y7)
	LEAQ    (BX)(R11*2), BX

more:
	SUBQ $2, R8
	JGE  columns
	VZEROUPPER
	RET

// CROSS adds a value of one row times the conjugate of the column's, in Y12 and Y13.
#define CROSS(rowRe, rowIm, re, im) \
	VMOVUPD      rowRe, Y14;   \
	VMOVUPD      rowIm, Y15;   \
	VFMADD231PD  Y12, Y14, re; \
	VFMADD231PD  Y12, Y15, im; \
	VFMADD231PD  Y13, Y15, re; \
	VFNMADD231PD Y13, Y14, im

#define POWER(re, im, sum) \
	VFMADD231PD re, re, sum; \
	VFMADD231PD im, im, sum

TEXT ·coherencesAVX2(SB), NOSPLIT, $0-96
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), R8
	MOVQ rows_base+24(FP), SI
	MOVQ rows_len+32(FP), R9
	MOVQ columns_base+48(FP), BX
	START
	JMP  more

column:
	CLEAR(Y8, Y9, Y10, Y11)
	MOVQ SI, AX
	MOVQ runs+72(FP), DX

run:
	CLEAR(Y0, Y1, Y2, Y3)
	CLEAR(Y4, Y5, Y6, Y7)
	MOVQ length+80(FP), CX

value:
	VMOVUPD (BX), Y12
	VMOVUPD 32(BX), Y13
	CROSS((AX), 32(AX), Y0, Y4)
	CROSS((AX)(R9*1), 32(AX)(R9*1), Y1, Y5)
	CROSS((AX)(R9*2), 32(AX)(R9*2), Y2, Y6)
	CROSS((AX)(R10*1), 32(AX)(R10*1), Y3, Y7)
	ADDQ    $64, AX
	ADDQ    $64, BX
	DECQ    CX
	JG      value
	POWER(Y0, Y4, Y8)
	POWER(Y1, Y5, Y9)
	POWER(Y2, Y6, Y10)
	POWER(Y3, Y7, Y11)
	DECQ    DX
	JG      run

	VBROADCASTSD scale+88(FP), Y0
	SCALE(Y0, Y8, Y9, Y10, Y11)
	STORE(Y8, Y9, Y10, Y11)

more:
	DECQ R8
	JGE  column
	VZEROUPPER
	RET

// ALIGN adds the size of the real part of what CROSS adds. Y11 masks the sign.
#define ALIGN(rowRe, rowIm, sum) \
	VMULPD rowRe, Y12, Y14; \
	VMULPD rowIm, Y13, Y15; \
	VADDPD Y15, Y14, Y14;   \
	VANDPD Y11, Y14, Y14;   \
	VADDPD Y14, sum, sum

TEXT ·alignmentsAVX2(SB), NOSPLIT, $0-88
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), R8
	MOVQ         rows_base+24(FP), SI
	MOVQ         rows_len+32(FP), R9
	MOVQ         columns_base+48(FP), BX
	VBROADCASTSD scale+80(FP), Y10
	VPCMPEQQ     Y11, Y11, Y11
	VPSRLQ       $1, Y11, Y11
	START
	JMP          more

column:
	CLEAR(Y0, Y1, Y2, Y3)
	MOVQ SI, AX
	MOVQ length+72(FP), CX

value:
	VMOVUPD (BX), Y12
	VMOVUPD 32(BX), Y13
	ALIGN((AX), 32(AX), Y0)
	ALIGN((AX)(R9*1), 32(AX)(R9*1), Y1)
	ALIGN((AX)(R9*2), 32(AX)(R9*2), Y2)
	ALIGN((AX)(R10*1), 32(AX)(R10*1), Y3)
	ADDQ    $64, AX
	ADDQ    $64, BX
	DECQ    CX
	JG      value
	SCALE(Y10, Y0, Y1, Y2, Y3)
	STORE(Y0, Y1, Y2, Y3)

more:
	DECQ R8
	JGE  column
	VZEROUPPER
	RET
