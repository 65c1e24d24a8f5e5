//go:build !noasm

#include "go_asm.h"
#include "textflag.h"

// The Go versions in firing.go specify these routines. In both, R0 is the arcs, R1 and
// R2 their floors and ceilings, R3 the state of wyrand, and R4 and R5 its constants.
// Each byte of V29 is 0x80, and of V30 0x7f, and byte i of V31 has bit i%8. R6 to R8
// are scratch.
#define START \
	MOVD  a+0(FP), R0;             \
	MOVD  Arcs_Floor(R0), R1;      \
	MOVD  Arcs_Ceiling(R0), R2;    \
	MOVD  Arcs_Random(R0), R3;     \
	MOVD  $0xa0761d6478bd642f, R4; \
	MOVD  $0xe7037ed1a0b428db, R5; \
	MOVD  $0x8040201008040201, R6; \
	VMOVI $0x80, V29.B16;          \
	VMOVI $0x7f, V30.B16;          \
	VDUP  R6, V31.D2

// DRAW puts a random word in R6.
#define DRAW \
	ADD   R4, R3;     \
	EOR   R5, R3, R6; \
	UMULH R3, R6, R7; \
	MUL   R3, R6;     \
	EOR   R7, R6

// DRAW_TWO puts two random words in a vector.
#define DRAW_TWO(v) \
	DRAW;            \
	VMOV R6, v.D[0]; \
	DRAW;            \
	VMOV R6, v.D[1]

// NEXT_TWO puts 7 bits in each byte of v, from half of a blockSource whose state is x and y.
#define NEXT_TWO(x, y, v) \
	VADD  x.D2, y.D2, v.D2;        \
	VAND  V30.B16, v.B16, v.B16;   \
	VEOR  x.B16, y.B16, V17.B16;   \
	VSHL  $24, x.D2, V16.D2;       \
	VSRI  $40, x.D2, V16.D2;       \
	VSHL  $16, V17.D2, x.D2;       \
	VEOR  V17.B16, x.B16, x.B16;   \
	VEOR  V16.B16, x.B16, x.B16;   \
	VSHL  $37, V17.D2, y.D2;       \
	VSRI  $27, V17.D2, y.D2

// COMPARE replaces each bound by its bit of the mask if it passes, and else by 0.
#define COMPARE(random, bounds) \
	VADD   random.B16, bounds.B16, bounds.B16; \
	VCMTST V29.B16, bounds.B16, bounds.B16;    \
	VAND   V31.B16, bounds.B16, bounds.B16

// JOIN adds each four neighbouring bytes of four vectors, into the first.
#define JOIN(a, b, c, d) \
	VADDP b.B16, a.B16, a.B16; \
	VADDP d.B16, c.B16, c.B16; \
	VADDP c.B16, a.B16, a.B16

// TAKE writes the slot of the lowest bit of a mask at the end of a list. If there is
// such a bit, it extends the list and clears the bit.
#define TAKE(mask, list) \
	RBITW mask, R6;           \
	CLZW  R6, R6;             \
	ADDW  R13, R6;            \
	MOVW  R6, (list);         \
	ADD   $4, list, R7;       \
	SUBSW $1, mask, R8;       \
	CSEL  HS, R7, list, list; \
	ANDW  R8, mask

// R9 and R10 are the ends of the two lists, R11 and R12 the next node and the number
// left, R13 and R14 the first slot of the block and the end of the node's slots.
TEXT ·screenArcsVector(SB), NOSPLIT, $0-72
	START
	MOVD sure+8(FP), R9
	MOVD undecided+16(FP), R10
	MOVD nodes_base+24(FP), R11
	MOVD nodes_len+32(FP), R12
	MOVD out+48(FP), R15

node:
	CBZ     R12, done
	SUB     $1, R12
	MOVWU.P 4(R11), R6
	ADD     R6<<3, R15, R6
	MOVWU   Slots_From(R6), R13
	MOVWU   Slots_To(R6), R14

block:
	CMP  R14, R13
	BHS  node
	DRAW_TWO(V0)
	DRAW_TWO(V1)
	VAND V30.B16, V0.B16, V0.B16
	VAND V30.B16, V1.B16, V1.B16
	ADD  R13, R1, R6
	ADD  R13, R2, R7
	VLD1 (R6), [V4.B16, V5.B16]
	VLD1 (R7), [V6.B16, V7.B16]
	COMPARE(V0, V4)
	COMPARE(V1, V5)
	COMPARE(V0, V6)
	COMPARE(V1, V7)
	JOIN(V4, V5, V6, V7)
	VADDP V4.B16, V4.B16, V4.B16
	VMOV  V4.S[0], R19
	VMOV  V4.S[1], R20

	// R8 has a bit for each slot beyond the node's own.
	SUB   R13, R14, R6
	MOVD  $-1, R8
	LSL   R6, R8
	CMP   $const_ArcBlock, R6
	CSEL  LO, R8, ZR, R8
	BICW  R19, R20
	BICW  R8, R19
	BICW  R8, R20

sure:
	TAKE(R19, R9)
	TAKE(R19, R9)
	TAKE(R19, R9)
	TAKE(R19, R9)
	CBNZW R19, sure

undecided:
	TAKE(R20, R10)
	TAKE(R20, R10)
	CBNZW R20, undecided
	ADD   $const_ArcBlock, R13
	B     block

done:
	MOVD sure+8(FP), R6
	MOVD undecided+16(FP), R7
	SUB  R6, R9
	SUB  R7, R10
	LSR  $2, R9
	LSR  $2, R10
	MOVD R9, sureCount+56(FP)
	MOVD R10, undecidedCount+64(FP)
	MOVD R3, Arcs_Random(R0)
	RET

// One loop takes the nodes of all generations, so that only its end is mispredicted.
// R9 is the nodes that are left in generation R12, R10 all that are reached, and R11
// those that were reached before this step. R13 is the first slot of the node.
TEXT ·spreadSetsVector(SB), NOSPLIT, $0-48
	START
	MOVD   sets+8(FP), R14
	MOVD   limit+16(FP), R15
	MOVD   Arcs_Weight(R0), R21
	FMOVD  scale+24(FP), F28
	MOVD.P 8(R14), R9
	MOVD   R9, R10
	MOVD   R9, R11
	MOVD   ZR, R12
	DRAW_TWO(V24)
	DRAW_TWO(V25)
	DRAW_TWO(V26)
	DRAW_TWO(V27)

node:
	RBIT R9, R13
	CLZ  R13, R13
	LSL  $6, R13
	NEXT_TWO(V24, V26, V0)
	NEXT_TWO(V25, V27, V1)
	NEXT_TWO(V24, V26, V2)
	NEXT_TWO(V25, V27, V3)
	ADD  R13, R1, R6
	ADD  R13, R2, R7
	VLD1 (R6), [V4.B16, V5.B16, V6.B16, V7.B16]
	VLD1 (R7), [V8.B16, V9.B16, V10.B16, V11.B16]
	COMPARE(V0, V4)
	COMPARE(V1, V5)
	COMPARE(V2, V6)
	COMPARE(V3, V7)
	COMPARE(V0, V8)
	COMPARE(V1, V9)
	COMPARE(V2, V10)
	COMPARE(V3, V11)
	JOIN(V4, V5, V6, V7)
	JOIN(V8, V9, V10, V11)
	VADDP V8.B16, V4.B16, V4.B16
	VMOV  V4.D[0], R6
	VMOV  V4.D[1], R19
	ORR   R6, R10
	BIC   R10, R19
	CBNZ  R19, undecided

decided:
	BIC   R11, R10, R6
	MOVD  R6, (R14)(R12<<3)
	SUB   $1, R9, R7
	ANDS  R7, R9
	CSEL  EQ, R6, R9, R9
	CSEL  EQ, R10, R11, R11
	CINC  EQ, R12, R12
	CBZ   R9, ended
	CMP   R15, R12
	BLT   node
	ADD   $1, R12

ended:
	SUB  $1, R12
	MOVD R12, steps+32(FP)
	MOVD R10, reached+40(FP)
	MOVD R3, Arcs_Random(R0)
	RET

undecided:
	DRAW
	LSR    $11, R6
	RBIT   R19, R20
	CLZ    R20, R20
	ADD    R13, R20
	MOVBU  (R1)(R20), R7
	MOVBU  (R2)(R20), R8
	SUB    R7, R8
	MUL    R8, R6
	ADD    R7<<53, R6
	SCVTFD R6, F0
	FMOVD  (R21)(R20<<3), F1
	FMULD  F28, F1
	SUB    $1, R19, R7
	BIC    R7, R19, R8
	ORR    R10, R8
	FCMPD  F0, F1
	CSEL   GT, R8, R10, R10
	AND    R7, R19
	CBNZ   R19, undecided
	B      decided
