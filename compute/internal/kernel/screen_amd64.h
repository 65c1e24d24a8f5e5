// The walk over strips that both screens share. It keeps these registers:
//
//	DI marks       R8  the strip's end     R12 strips skipped
//	SI the strip   R10 the rows' end       R13 set by a mark
//	DX the tile    R11 the bytes in a strip

#define BEGIN_SCREEN \
	MOVQ marks+0(FP), DI;      \
	MOVQ rows_base+8(FP), SI;  \
	MOVQ rows_len+16(FP), R10; \
	SHLQ $4, R10;              \
	ADDQ SI, R10;              \
	MOVQ words+56(FP), R11;    \
	SHLQ $4, R11;              \
	XORL R12, R12;             \
	XORL R13, R13

// BEGIN_STRIP jumps to done after the last strip. R9 is the tile's place in the marks.
#define BEGIN_STRIP \
	CMPQ SI, R10;                 \
	JAE  done;                    \
	LEAQ (SI)(R11*1), R8;         \
	MOVQ columns_base+32(FP), DX; \
	XORL R9, R9

// NEXT_TILE moves on by some columns, whose words have the given bytes. It jumps
// to tile or strip, or to done when a finished strip has marks.
#define NEXT_TILE(columns, bytes) \
	ADDQ  $(columns*bytes), DX; \
	ADDQ  $(columns/8), R9;     \
	CMPQ  R9, $(const_Block/8); \
	JB    tile;                 \
	TESTL R13, R13;             \
	JNZ   done;                 \
	MOVQ  R8, SI;               \
	INCQ  R12;                  \
	JMP   strip
