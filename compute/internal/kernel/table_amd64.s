//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// LOAD puts a chunk of the chosen vectors j and j+8 in the halves of a register.
#define LOAD(j, half, whole) \
	MOVL        (4*j)(BX), AX;    \
	MOVL        (4*j+32)(BX), DX; \
	IMULQ       R8, AX;           \
	IMULQ       R8, DX;           \
	VMOVDQU     (SI)(AX*1), half; \
	VINSERTI128 $1, (SI)(DX*1), whole, whole

#define INTERLEAVE(low, high, a, b, toLow, toHigh) \
	low  b, a, toLow; \
	high b, a, toHigh

// STORE writes two words of 16 columns.
#define STORE(word, a, b) \
	INTERLEAVE(VPUNPCKLQDQ, VPUNPCKHQDQ, a, b, Y8, Y9); \
	VMOVDQU Y8, (2*const_Block*word)(DI);               \
	VMOVDQU Y9, (2*const_Block*(word+1))(DI)

// For each column j, 16 at a time, and each word w of two bytes in a chunk:
//
//	columns[w][j] = values[chosen[j]][w]
TEXT ·transposeAVX2(SB), NOSPLIT, $0-48
	MOVQ columns+0(FP), DI
	MOVQ values_base+8(FP), SI
	MOVQ stride+32(FP), R8
	MOVQ chosen+40(FP), BX
	MOVQ $(const_Block/16), CX

sixteen:
	LOAD(0, X0, Y0)
	LOAD(1, X1, Y1)
	LOAD(2, X2, Y2)
	LOAD(3, X3, Y3)
	LOAD(4, X4, Y4)
	LOAD(5, X5, Y5)
	LOAD(6, X6, Y6)
	LOAD(7, X7, Y7)
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y0, Y1, Y8, Y9)
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y2, Y3, Y10, Y11)
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y4, Y5, Y12, Y13)
	INTERLEAVE(VPUNPCKLWD, VPUNPCKHWD, Y6, Y7, Y14, Y15)
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y8, Y10, Y0, Y1)
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y9, Y11, Y2, Y3)
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y12, Y14, Y4, Y5)
	INTERLEAVE(VPUNPCKLDQ, VPUNPCKHDQ, Y13, Y15, Y6, Y7)
	STORE(0, Y0, Y4)
	STORE(2, Y1, Y5)
	STORE(4, Y2, Y6)
	STORE(6, Y3, Y7)
	ADDQ $32, DI
	ADDQ $64, BX
	DECQ CX
	JNZ  sixteen
	VZEROUPPER
	RET

// For each byte b of the row, with 8 indexes written and only the marked ones counted:
//
//	for _, bit := range setBits[row[b]] {
//		indexes[count] = first + 8*b + bit
//		count++
//	}
TEXT ·listAVX2(SB), NOSPLIT, $0-32
	MOVQ         indexes+0(FP), DI
	MOVQ         row+8(FP), SI
	MOVL         first+16(FP), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	MOVL         $8, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1
	LEAQ         ·setBits(SB), R8
	XORL         BX, BX
	XORL         CX, CX

eight:
	MOVBLZX   (SI)(CX*1), AX
	VPMOVZXBD (R8)(AX*8), Y2
	VPADDD    Y0, Y2, Y2
	VMOVDQU   Y2, (DI)(BX*4)
	POPCNTL   AX, AX
	ADDQ      AX, BX
	VPADDD    Y1, Y0, Y0
	INCQ      CX
	CMPQ      CX, $(const_Block/8)
	JB        eight
	MOVQ      BX, ret+24(FP)
	VZEROUPPER
	RET
