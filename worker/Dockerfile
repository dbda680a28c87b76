# Build from the repository's root: docker build -f worker/Dockerfile -t slovka .

# The full image has the compiler that UDPipe needs where it has no wheel.
FROM python:3.12 AS build
COPY . /source
RUN python -m venv /opt/slovka && /opt/slovka/bin/pip install --no-cache-dir "/source[llm]"

FROM python:3.12-slim
RUN useradd --create-home --uid 10001 slovka
COPY --from=build /opt/slovka /opt/slovka
COPY examples /opt/slovka/examples
ENV PATH=/opt/slovka/bin:$PATH PYTHONUNBUFFERED=1
USER slovka
WORKDIR /home/slovka
ENTRYPOINT ["slovka"]
CMD ["worker"]
