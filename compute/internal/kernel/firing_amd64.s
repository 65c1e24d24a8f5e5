//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// The Go versions in firing.go specify these routines. In both, SI and DI are the
// floors and the ceilings, R8 is the state of wyrand and R14 and R15 its constants,
// and Y7 masks the low 7 bits of each byte. AX, CX and DX are scratch.
#define START \
	MOVQ         a+0(FP), AX;               \
	MOVQ         Arcs_Floor(AX), SI;        \
	MOVQ         Arcs_Ceiling(AX), DI;      \
	MOVQ         Arcs_Random(AX), R8;       \
	MOVQ         $0xa0761d6478bd642f, R14;  \
	MOVQ         $0xe7037ed1a0b428db, R15;  \
	MOVL         $0x7f, AX;                 \
	VMOVD        AX, X7;                    \
	VPBROADCASTB X7, Y7

#define FINISH \
	MOVQ a+0(FP), AX;         \
	MOVQ R8, Arcs_Random(AX); \
	VZEROUPPER

// DRAW puts a random word in AX.
#define DRAW \
	ADDQ  R14, R8;    \
	MOVQ  R8, DX;     \
	XORQ  R15, DX;    \
	MULXQ R8, AX, DX; \
	XORQ  DX, AX

// DRAW_BLOCK puts four random words in a vector.
#define DRAW_BLOCK(x, y) \
	DRAW;                       \
	VMOVQ       AX, x;          \
	DRAW;                       \
	VPINSRQ     $1, AX, x, x;   \
	DRAW;                       \
	VMOVQ       AX, X2;         \
	DRAW;                       \
	VPINSRQ     $1, AX, X2, X2; \
	VINSERTI128 $1, X2, y, y

// NEXT_BLOCK puts 7 bits from blockSource, whose state is Y4 and Y5, in each byte of a vector.
#define NEXT_BLOCK(y) \
	VPADDQ Y4, Y5, y;   \
	VPAND  Y7, y, y;    \
	VPXOR  Y4, Y5, Y5;  \
	VPSLLQ $24, Y4, Y2; \
	VPSRLQ $40, Y4, Y4; \
	VPSLLQ $16, Y5, Y3; \
	VPXOR  Y5, Y3, Y3;  \
	VPOR   Y2, Y4, Y4;  \
	VPXOR  Y3, Y4, Y4;  \
	VPSLLQ $37, Y5, Y2; \
	VPSRLQ $27, Y5, Y5; \
	VPOR   Y2, Y5, Y5

// COMPARE sets a bit for each of a block of bounds that passes.
#define COMPARE(bounds, random, mask) \
	VPADDB    bounds, random, Y2; \
	VPMOVMSKB Y2, mask

// TAKE writes the slot of the lowest bit of a mask, and clears the bit.
#define TAKE(mask, place) \
	TZCNTL mask, DX;  \
	ADDL   R11, DX;   \
	MOVL   DX, place; \
	BLSRL  mask, mask

// R9 and R10 are the ends of the two lists, BX is the next node, and R11 and R12 are
// the first slot of the block and the end of the node's slots.
TEXT ·screenArcsVector(SB), NOSPLIT, $8-72
	START
	MOVQ sure+8(FP), R9
	MOVQ undecided+16(FP), R10
	MOVQ nodes_base+24(FP), BX
	MOVQ nodes_len+32(FP), AX
	LEAQ (BX)(AX*4), AX
	MOVQ AX, end-8(SP)

node:
	CMPQ BX, end-8(SP)
	JAE  done
	MOVL (BX), AX
	ADDQ $4, BX
	MOVQ out+48(FP), CX
	MOVL Slots_From(CX)(AX*8), R11
	MOVL Slots_To(CX)(AX*8), R12
	CMPL R11, R12
	JAE  node

block:
	DRAW_BLOCK(X0, Y0)
	VPAND   Y7, Y0, Y0
	COMPARE((SI)(R11*1), Y0, AX)
	COMPARE((DI)(R11*1), Y0, CX)
	MOVL    R12, DX
	SUBL    R11, DX
	MOVL    $const_ArcBlock, R13
	CMPL    DX, R13
	CMOVLHI R13, DX
	ANDNL   CX, AX, CX
	BZHIL   DX, AX, AX
	BZHIL   DX, CX, CX

	POPCNTL AX, R13
	TAKE(AX, (R9))
	TAKE(AX, 4(R9))
	TAKE(AX, 8(R9))
	TAKE(AX, 12(R9))
	TAKE(AX, 16(R9))
	JNZ     moreSure
	LEAQ    (R9)(R13*4), R9

listUndecided:
	POPCNTL CX, R13
	TAKE(CX, (R10))
	TAKE(CX, 4(R10))
	JNZ     moreUndecided
	LEAQ    (R10)(R13*4), R10

next:
	ADDL $const_ArcBlock, R11
	CMPL R11, R12
	JB   block
	JMP  node

moreSure:
	TAKE(AX, 20(R9))
	LEAQ 4(R9), R9
	JNZ  moreSure
	ADDQ $20, R9
	JMP  listUndecided

moreUndecided:
	TAKE(CX, 8(R10))
	LEAQ 4(R10), R10
	JNZ  moreUndecided
	ADDQ $8, R10
	JMP  next

done:
	SUBQ sure+8(FP), R9
	SUBQ undecided+16(FP), R10
	SHRQ $2, R9
	SHRQ $2, R10
	MOVQ R9, sureCount+56(FP)
	MOVQ R10, undecidedCount+64(FP)
	FINISH
	RET

// One loop takes the nodes of all generations, so that only its end is mispredicted.
// R9 is the nodes that are left in generation R12, R10 all that are reached, and R11
// those that were reached before this step. R13 is the first slot of the node.
TEXT ·spreadSetsVector(SB), NOSPLIT, $0-48
	START
	MOVQ sets+8(FP), AX
	MOVQ (AX), R9
	MOVQ R9, R10
	MOVQ R9, R11
	XORL R12, R12
	DRAW_BLOCK(X4, Y4)
	DRAW_BLOCK(X5, Y5)

node:
	TZCNTQ R9, R13
	SHLQ   $6, R13
	NEXT_BLOCK(Y0)
	NEXT_BLOCK(Y1)
	COMPARE((SI)(R13*1), Y0, AX)
	COMPARE(32(SI)(R13*1), Y1, DX)
	COMPARE((DI)(R13*1), Y0, BX)
	COMPARE(32(DI)(R13*1), Y1, CX)
	SHLQ   $32, DX
	SHLQ   $32, CX
	ORQ    AX, R10
	ORQ    DX, R10
	ORQ    CX, BX
	ANDNQ  BX, R10, BX
	JNZ    undecided

decided:
	ANDNQ   R10, R11, CX
	MOVQ    sets+8(FP), AX
	MOVQ    CX, 8(AX)(R12*8)
	LEAQ    1(R12), DX
	BLSRQ   R9, R9
	CMOVQEQ CX, R9
	CMOVQEQ R10, R11
	CMOVQEQ DX, R12
	TESTQ   R9, R9
	JZ      ended
	CMPQ    R12, limit+16(FP)
	JLT     node
	INCQ    R12

ended:
	DECQ R12
	MOVQ R12, steps+32(FP)
	MOVQ R10, reached+40(FP)
	FINISH
	RET

undecided:
	DRAW
	SHRQ       $11, AX
	TZCNTQ     BX, CX
	ADDQ       R13, CX
	MOVBLZX    (DI)(CX*1), DX
	SUBB       (SI)(CX*1), DX
	IMULQ      DX, AX
	MOVBLZX    (SI)(CX*1), DX
	SHLQ       $53, DX
	ADDQ       DX, AX
	VCVTSI2SDQ AX, X7, X0
	MOVQ       a+0(FP), AX
	MOVQ       Arcs_Weight(AX), AX
	VMOVSD     scale+24(FP), X1
	VMULSD     (AX)(CX*8), X1, X1
	BLSIQ      BX, DX
	ORQ        R10, DX
	VUCOMISD   X0, X1
	CMOVQHI    DX, R10
	BLSRQ      BX, BX
	JNZ        undecided
	JMP        decided
