// What a program weighs without axial.
int main() { return 0; }
