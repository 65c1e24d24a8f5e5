//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// In each routine SI is the series, CX its length, and AX the index of the next four values.

// REDUCE combines the four places of a register into the first, in the order of laneSums.total.
#define REDUCE(op, whole, half) \
	VEXTRACTF128 $1, whole, X8;  \
	op           X8, half, half; \
	VUNPCKHPD    half, half, X8; \
	op           X8, half, half

TEXT ·dotFoursAVX2(SB), NOSPLIT, $0-56
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), BX
	VXORPD X0, X0, X0
	XORL   AX, AX
	JMP    more

four:
	VMOVUPD (SI)(AX*8), Y1
	VMULPD  (BX)(AX*8), Y1, Y1
	VADDPD  Y1, Y0, Y0
	ADDQ    $4, AX

more:
	CMPQ   AX, CX
	JLT    four
	REDUCE(VADDPD, Y0, X0)
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

// Where a value is NaN, VMINPD and VMAXPD return the operand that is written first here.
TEXT ·widenFoursAVX2(SB), NOSPLIT, $0-56
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSD low+24(FP), Y0
	VBROADCASTSD high+32(FP), Y1
	XORL         AX, AX
	JMP          more

four:
	VMOVUPD (SI)(AX*8), Y2
	VMINPD  Y0, Y2, Y0
	VMAXPD  Y1, Y2, Y1
	ADDQ    $4, AX

more:
	CMPQ   AX, CX
	JLT    four
	REDUCE(VMINPD, Y0, X0)
	REDUCE(VMAXPD, Y1, X1)
	VMOVSD X0, least+40(FP)
	VMOVSD X1, greatest+48(FP)
	VZEROUPPER
	RET

TEXT ·scaleFoursAVX2(SB), NOSPLIT, $0-64
	MOVQ         z_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	MOVQ         c+48(FP), BX
	VBROADCASTSD Standardisation_Power(BX), Y2
	VBROADCASTSD Standardisation_Origin(BX), Y3
	VBROADCASTSD Standardisation_Mean(BX), Y4
	VBROADCASTSD Standardisation_Factor(BX), Y5
	VXORPD       X0, X0, X0
	XORL         AX, AX
	JMP          more

four:
	VMULPD  (SI)(AX*8), Y2, Y1
	VSUBPD  Y3, Y1, Y1
	VSUBPD  Y4, Y1, Y1
	VMULPD  Y5, Y1, Y1
	VMOVUPD Y1, (DI)(AX*8)
	VADDPD  Y1, Y0, Y0
	ADDQ    $4, AX

more:
	CMPQ   AX, CX
	JLT    four
	REDUCE(VADDPD, Y0, X0)
	VMOVSD X0, ret+56(FP)
	VZEROUPPER
	RET

// Y0 has the squares, and X1 the sums of the integers.
TEXT ·roundFoursAVX2(SB), NOSPLIT, $0-64
	MOVQ         rounded_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VXORPD       X0, X0, X0
	VPXOR        X1, X1, X1
	MOVL         $const_int8Scale, AX
	VCVTSI2SDL   AX, X0, X2
	VBROADCASTSD X2, Y2
	XORL         AX, AX
	JMP          more

four:
	VMULPD     (SI)(AX*8), Y2, Y3
	VCVTPD2DQY Y3, X4
	VROUNDPD   $0, Y3, Y5
	VSUBPD     Y5, Y3, Y3
	VMULPD     Y3, Y3, Y3
	VADDPD     Y3, Y0, Y0
	VPADDD     X4, X1, X1
	VPACKSSDW  X4, X4, X4
	VPACKSSWB  X4, X4, X4
	VMOVD      X4, (DI)(AX*1)
	ADDQ       $4, AX

more:
	CMPQ    AX, CX
	JLT     four
	REDUCE(VADDPD, Y0, X0)
	VMOVSD  X0, squares+56(FP)
	VPHADDD X1, X1, X1
	VPHADDD X1, X1, X1
	VMOVD   X1, AX
	MOVL    AX, sum+48(FP)
	VZEROUPPER
	RET
