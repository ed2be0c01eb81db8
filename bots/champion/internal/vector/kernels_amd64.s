#include "go_asm.h"
#include "textflag.h"

// A block is held in Y0 to Y7. EACH applies a macro to each of them, with its
// offset in bytes.
#define EACH(do) do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3); do(128, Y4); do(160, Y5); do(192, Y6); do(224, Y7)

// In each kernel, DI is the series that it writes, SI is the one that it reads,
// AX is the index of the block's first number, and DX is the length.
#define LOAD(at, y) VMOVDQU at(SI)(AX*8), y
#define STORE(at, y) VMOVDQU y, at(DI)(AX*8)

// CHECK leaves to the portable form a processor without AVX2, and a length that
// is not one or more whole blocks. Each kernel also leaves to it any arguments
// that would lead out of bounds.
#define CHECK \
	CMPB  ·hasAVX2(SB), $0;     \
	JEQ   portable;             \
	TESTQ $(const_block-1), DX; \
	JNE   portable;             \
	TESTQ DX, DX;               \
	JEQ   portable

#define NEXT_BLOCK \
	ADDQ $const_block, AX; \
	CMPQ AX, DX;           \
	JLT  block

#define SUBTRACT(at, y) VMOVDQU at(DI)(AX*8), y; VPSUBQ at(SI)(AX*8), y, y; STORE(at, y)

// func subtract(s, other Series)
TEXT ·subtract(SB), NOSPLIT, $0-48
	MOVQ s_len+8(FP), DX
	CHECK
	CMPQ other_len+32(FP), DX
	JNE  portable
	MOVQ s_base+0(FP), DI
	MOVQ other_base+24(FP), SI
	XORL AX, AX

block:
	EACH(SUBTRACT)
	NEXT_BLOCK
	VZEROUPPER
	RET

portable:
	JMP ·subtractPortable(SB)

#define ADD_MASKED(at, y) VPAND at(R10)(BX*8), Y8, Y9; VPADDQ Y9, y, y

// func setStepped(s, base Series, steps []Step)
TEXT ·setStepped(SB), NOSPLIT, $0-72
	MOVQ s_len+8(FP), DX
	CHECK
	CMPQ base_len+32(FP), DX
	JNE  portable
	MOVQ s_base+0(FP), DI
	MOVQ base_base+24(FP), SI
	LEAQ ·stepMasks+(8*const_block)(SB), R10
	XORL R11, R11
	XORL AX, AX

block:
	EACH(LOAD)
	MOVQ steps_base+48(FP), R8
	MOVQ steps_len+56(FP), CX
	JMP  more

step:
	// BX is how far the step lies before the block, from -block to 0.
	MOVQ         AX, BX
	SUBQ         Step_From(R8), BX
	CMOVQGT      R11, BX
	CMPQ         BX, $-const_block
	JLE          later
	VPBROADCASTQ Step_Amount(R8), Y8
	EACH(ADD_MASKED)

later:
	ADDQ $Step__size, R8

more:
	DECQ CX
	JGE  step
	EACH(STORE)
	NEXT_BLOCK
	VZEROUPPER
	RET

portable:
	JMP ·setSteppedPortable(SB)

#define ADD_ROW(at, y) VPADDQ at(R12)(BX*8), y, y

// func setSum(s, base Series, t *Table, rows []int, delays []uint16)
TEXT ·setSum(SB), NOSPLIT, $0-104
	MOVQ s_len+8(FP), DX
	CHECK
	MOVQ t+48(FP), BX
	MOVQ Table_rows(BX), R11
	CMPQ base_len+32(FP), DX
	JNE  portable
	CMPQ Table_length(BX), DX
	JNE  portable
	CMPQ delays_len+88(FP), R11
	JNE  portable
	MOVQ s_base+0(FP), DI
	MOVQ base_base+24(FP), SI
	MOVQ rows_base+56(FP), R8
	MOVQ delays_base+80(FP), R10
	MOVQ Table_numbers(BX), R12
	XORL AX, AX

block:
	EACH(LOAD)
	MOVQ rows_len+64(FP), CX
	JMP  more

row:
	// BX becomes (2*row+1)*length - min(delay, length).
	MOVQ    (R8)(CX*8), BX
	CMPQ    BX, R11
	JCC     portable
	MOVWQZX (R10)(BX*2), R9
	CMPQ    R9, DX
	CMOVQGT DX, R9
	LEAQ    1(BX)(BX*1), BX
	IMULQ   DX, BX
	SUBQ    R9, BX
	EACH(ADD_ROW)

more:
	DECQ CX
	JGE  row
	EACH(STORE)
	ADDQ $(8*const_block), R12
	NEXT_BLOCK
	VZEROUPPER
	RET

portable:
	JMP ·setSumPortable(SB)

// In each half of a register, this interleaves the pairs of bytes of its quarters.
DATA interleave<>+0(SB)/8, $0x0b0a030209080100
DATA interleave<>+8(SB)/8, $0x0f0e07060d0c0504
DATA interleave<>+16(SB)/8, $0x0b0a030209080100
DATA interleave<>+24(SB)/8, $0x0f0e07060d0c0504
GLOBL interleave<>(SB), RODATA|NOPTR, $32

#define ADD_LINE(at, y) VPMULDQ at(R10), Y9, y; VPADDQ at(SI)(AX*8), Y8, Y10; VPADDQ Y10, y, y

// func firstNegative(s Series, from, sign, offset, slope int) int
TEXT ·firstNegative(SB), NOSPLIT, $0-64
	MOVQ s_len+8(FP), DX
	CHECK
	MOVQ from+24(FP), CX
	CMPQ CX, DX
	JCC  portable
	MOVQ s_base+0(FP), SI
	LEAQ ·indices(SB), R10
	MOVQ CX, AX
	ANDQ $-const_block, AX
	MOVL $-1, R8
	SHLL CX, R8            // It masks the numbers of the block that count.

	// As line-s is negative just when s+^line is not, a sign of -1 inverts the
	// line and then the answers. R9 is all ones for that, and otherwise 0.
	MOVQ         sign+32(FP), R9
	MOVQ         slope+48(FP), R11
	IMULQ        R9, R11
	SARQ         $1, R9
	MOVQ         offset+40(FP), R12
	XORQ         R9, R12
	VMOVQ        R11, X9
	VPBROADCASTQ X9, Y9

block:
	MOVQ         AX, BX
	IMULQ        R11, BX
	ADDQ         R12, BX
	VMOVQ        BX, X8
	VPBROADCASTQ X8, Y8 // It is the line at the start of the block.
	EACH(ADD_LINE)

	// Packing saturates, so each number keeps its sign as it shrinks to a byte.
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSDW Y5, Y4, Y4
	VPACKSSDW Y7, Y6, Y6
	VPACKSSDW Y2, Y0, Y0
	VPACKSSDW Y6, Y4, Y4
	VPACKSSWB Y4, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VPSHUFB   interleave<>(SB), Y0, Y0
	VPMOVMSKB Y0, BX
	XORL      R9, BX
	ANDL      R8, BX

	// The last block is left without a branch on its answers, which would be hard
	// to predict. Bit 32 stands for the index after it.
	ADDQ  $const_block, AX
	CMPQ  AX, DX
	JEQ   done
	MOVL  $-1, R8
	TESTL BX, BX
	JEQ   block

done:
	BTSQ   $const_block, BX
	TZCNTQ BX, BX
	LEAQ   -const_block(AX)(BX*1), AX
	MOVQ   AX, ret+56(FP)
	VZEROUPPER
	RET

portable:
	JMP ·firstNegativePortable(SB)
