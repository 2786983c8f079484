// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

contract PayrollStreams is ReentrancyGuard {
    struct Terms {
        address payee;
        uint128 amount;
        uint32 duration;
    }

    struct Stream {
        address payer;
        address payee;
        uint256 amount;
        uint256 drawn;
        uint256 start;
        uint256 duration;
    }

    uint256 public lastId;
    mapping(uint256 => Stream) public streams;
    mapping(address => uint256) public balances;

    event Opened(uint256 indexed id, address indexed payer, address indexed payee, uint256 amount);

    function create(Terms calldata terms) external payable nonReentrant returns (uint256) {
        require(msg.value == terms.amount, "wrong value");
        return _open(terms);
    }

    function createBatch(Terms[] calldata list) external payable nonReentrant {
        uint256 total;
        for (uint256 i; i < list.length; ++i) {
            total += list[i].amount;
            _open(list[i]);
        }
        if (msg.value > total) balances[msg.sender] += msg.value - total;
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        uint256 elapsed = block.timestamp - s.start;
        return elapsed >= s.duration ? s.amount : s.amount * elapsed / s.duration;
    }

    function draw(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.payee, "not payee");
        uint256 amount = streamed(id) - s.drawn;
        s.drawn += amount;
        _send(msg.sender, amount);
    }

    function cancel(uint256 id) external nonReentrant {
        Stream memory s = streams[id];
        require(msg.sender == s.payer, "not payer");
        uint256 earned = streamed(id);
        delete streams[id];
        balances[s.payee] += earned - s.drawn;
        balances[s.payer] += s.amount - earned;
    }

    function withdraw() external nonReentrant {
        uint256 amount = balances[msg.sender];
        balances[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _open(Terms calldata terms) internal returns (uint256 id) {
        require(terms.payee != address(0) && terms.amount > 0 && terms.duration > 0, "bad terms");
        require(msg.value >= terms.amount, "underfunded");
        id = ++lastId;
        streams[id] = Stream(msg.sender, terms.payee, terms.amount, 0, block.timestamp, terms.duration);
        emit Opened(id, msg.sender, terms.payee, terms.amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
