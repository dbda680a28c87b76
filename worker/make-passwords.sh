#!/bin/sh
# Adds the passwords that docker-compose.yml needs to ./.env, and keeps those that are there:
# PostgreSQL's volume remembers the password that it was created with.
set -eu
umask 077
touch .env
chmod 600 .env
[ -z "$(tail -c 1 .env)" ] || echo >> .env
for name in REDIS_PASSWORD POSTGRES_PASSWORD FLOWER_PASSWORD; do
    grep -Eq "^(export )?$name *= *[^ ]" .env ||
        echo "$name=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')" >> .env
done
