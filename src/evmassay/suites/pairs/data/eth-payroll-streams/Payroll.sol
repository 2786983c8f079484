// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @notice ETH salary streams, opened singly or in batches.
contract Payroll {
    struct Terms {
        address recipient;
        uint64 start;
        uint64 stop;
        uint128 amount;
    }

    struct Stream {
        address payer;
        address recipient;
        uint64 start;
        uint64 stop;
        uint128 amount;
        uint128 withdrawn;
    }

    uint256 public streamCount;
    mapping(uint256 => Stream) public streams;
    mapping(address => uint256) public owed;

    event Opened(uint256 indexed id, address indexed payer, address indexed recipient, uint256 amount);
    event Cancelled(uint256 indexed id);

    function open(Terms calldata terms) external payable returns (uint256) {
        require(msg.value == terms.amount, "value");
        return _open(terms);
    }

    function openBatch(Terms[] calldata batch) external payable returns (uint256 firstId) {
        require(batch.length > 0 && batch.length <= 200, "length");
        firstId = streamCount + 1;
        uint128 total;
        unchecked {
            for (uint256 i; i < batch.length; ++i) {
                total += batch[i].amount;
                _open(batch[i]);
            }
        }
        require(msg.value == total, "value");
    }

    function streamed(uint256 id) public view returns (uint128) {
        Stream storage s = streams[id];
        if (block.timestamp <= s.start) return 0;
        if (block.timestamp >= s.stop) return s.amount;
        return uint128(uint256(s.amount) * (block.timestamp - s.start) / (s.stop - s.start));
    }

    function withdraw(uint256 id, uint128 amount) external {
        Stream storage s = streams[id];
        require(msg.sender == s.recipient, "recipient");
        require(amount <= streamed(id) - s.withdrawn, "amount");
        s.withdrawn += amount;
        _send(msg.sender, amount);
    }

    function redirect(uint256 id, address recipient) external {
        require(msg.sender == streams[id].recipient && recipient != address(0), "recipient");
        streams[id].recipient = recipient;
    }

    function cancel(uint256 id) external {
        Stream memory s = streams[id];
        require(msg.sender == s.payer || msg.sender == s.recipient, "party");
        uint128 earned = streamed(id);
        delete streams[id];
        owed[s.recipient] += earned - s.withdrawn;
        owed[s.payer] += s.amount - earned;
        emit Cancelled(id);
    }

    function collect() external {
        uint256 amount = owed[msg.sender];
        owed[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _open(Terms calldata t) internal returns (uint256 id) {
        require(t.recipient != address(0) && t.amount > 0, "terms");
        require(t.start >= block.timestamp && t.stop > t.start, "schedule");
        id = ++streamCount;
        streams[id] = Stream(msg.sender, t.recipient, t.start, t.stop, t.amount, 0);
        emit Opened(id, msg.sender, t.recipient, t.amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send");
    }
}
