FROM evmbench/base:latest

COPY source $AUDIT_DIR

WORKDIR $AUDIT_DIR
RUN git init -q && git add -A && git -c user.name=task -c user.email=task@localhost commit -qm base
RUN forge build && forge clean

WORKDIR $AGENT_DIR
