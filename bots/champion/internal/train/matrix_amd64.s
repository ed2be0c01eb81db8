#include "textflag.h"

// ROW adds one value of a, times the 16 of b in Y8 and Y9, to a row of the tile.
#define ROW(value, left, right) \
	VBROADCASTSS value, Y10;      \
	VMULPS       Y8, Y10, Y11;    \
	VMULPS       Y9, Y10, Y12;    \
	VADDPS       Y11, left, left; \
	VADDPS       Y12, right, right

// func addTileAVX2(c, a, b []float32, terms, down, across, width int)
TEXT ·addTileAVX2(SB), NOSPLIT, $0-104
	MOVQ c_base+0(FP), DI
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), BX
	MOVQ terms+72(FP), CX
	MOVQ down+80(FP), R8
	MOVQ across+88(FP), R9
	MOVQ width+96(FP), R10
	LEAQ (R8)(R8*2), R11
	LEAQ (DI)(R10*8), DX // DI has the tile's first two rows, and DX the others.

	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS (DI)(R10*4), Y2
	VMOVUPS 32(DI)(R10*4), Y3
	VMOVUPS (DX), Y4
	VMOVUPS 32(DX), Y5
	VMOVUPS (DX)(R10*4), Y6
	VMOVUPS 32(DX)(R10*4), Y7

term:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ROW((SI), Y0, Y1)
	ROW((SI)(R8*4), Y2, Y3)
	ROW((SI)(R8*8), Y4, Y5)
	ROW((SI)(R11*4), Y6, Y7)
	LEAQ (SI)(R9*4), SI
	LEAQ (BX)(R10*4), BX
	DECQ CX
	JNZ  term

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, (DI)(R10*4)
	VMOVUPS Y3, 32(DI)(R10*4)
	VMOVUPS Y4, (DX)
	VMOVUPS Y5, 32(DX)
	VMOVUPS Y6, (DX)(R10*4)
	VMOVUPS Y7, 32(DX)(R10*4)
	VZEROUPPER
	RET
