/* A bot that gives no orders, as fast as it can. Only "go" has a "g" in it. */
#include <string.h>
#include <unistd.h>

int main(void) {
	static char input[1 << 16];
	ssize_t n;
	while ((n = read(0, input, sizeof input)) > 0) {
		if (memchr(input, 'g', n) && write(1, "go\n", 3) != 3) {
			return 1;
		}
	}
	return 0;
}
