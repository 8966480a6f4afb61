FROM python:3.12-slim
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir -r requirements.txt -r requirements-postgres.txt . \
    && useradd --system nvs \
    && install --directory --owner nvs --mode 700 /data
USER nvs
ENV NVS_DATA_DIR=/data NVS_HOST=0.0.0.0
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["nvs"]
