#include "go_asm.h"
#include "textflag.h"

// ACCUMULATE adds the products of the pair of inputs in Y4 to eight sums.
#define ACCUMULATE(offset, sums) \
	VPMADDWD offset(BX), Y4, Y5; \
	VPADDD   Y5, sums, sums

// STORE scales 16 sums down, keeps them between 0 and the limit in Y6, and writes them.
#define STORE(low, high, offset) \
	VPSRAD    $const_unitBits, low, low;   \
	VPSRAD    $const_unitBits, high, high; \
	VPACKUSDW high, low, low;              \
	VPERMQ    $0xd8, low, low;             \
	VPMINUW   Y6, low, low;                \
	VMOVDQU   low, offset(DI)

// func activateAVX2(out *[block]int16, in []int16, weights [][block][2]int16)
TEXT ·activateAVX2(SB), NOSPLIT, $0-56
	MOVQ out+0(FP), DI
	MOVQ in_base+8(FP), SI
	MOVQ weights_base+32(FP), BX
	MOVQ weights_len+40(FP), CX

	// The sums start at a half, so that they are rounded.
	MOVL         $(const_Unit/2), AX
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VMOVDQA      Y0, Y1
	VMOVDQA      Y0, Y2
	VMOVDQA      Y0, Y3

pair:
	VPBROADCASTD (SI), Y4
	ACCUMULATE(0, Y0)
	ACCUMULATE(32, Y1)
	ACCUMULATE(64, Y2)
	ACCUMULATE(96, Y3)
	ADDQ $4, SI
	ADDQ $128, BX
	DECQ CX
	JNZ  pair

	MOVL         $const_Limit, AX
	VMOVD        AX, X6
	VPBROADCASTW X6, Y6
	STORE(Y0, Y1, 0)
	STORE(Y2, Y3, 32)
	VZEROUPPER
	RET
