FROM evmbench/base:latest

RUN git clone --recurse https://example.com/till.git $AUDIT_DIR
