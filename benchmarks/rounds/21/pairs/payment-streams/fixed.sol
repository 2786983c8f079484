// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract StreamPayroll {
    struct Stream {
        address sender;
        address recipient;
        uint64 start;
        uint64 end;
        bool cancelable;
        uint256 deposit;
        uint256 withdrawn;
    }

    IERC20 public immutable token;
    uint256 public nextId;
    mapping(uint256 => Stream) public streams;
    mapping(address => uint256) public credit;

    event Created(uint256 indexed id, address indexed sender, address indexed recipient);
    event Cancelled(uint256 indexed id);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_) {
        token = token_;
    }

    function create(address recipient, uint256 amount, uint64 start, uint64 end, bool cancelable)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(recipient != address(0) && recipient != msg.sender, "bad recipient");
        require(start >= block.timestamp && end > start, "bad schedule");
        require(amount != 0 && amount <= type(uint128).max, "bad amount");
        id = nextId++;
        streams[id] = Stream(msg.sender, recipient, start, end, cancelable, amount, 0);
        require(token.transferFrom(msg.sender, address(this), amount), "transfer failed");
        emit Created(id, msg.sender, recipient);
    }

    function streamed(uint256 id) public view returns (uint256) {
        Stream storage s = streams[id];
        if (block.timestamp <= s.start) return 0;
        if (block.timestamp >= s.end) return s.deposit;
        return s.deposit * (block.timestamp - s.start) / (s.end - s.start);
    }

    function withdraw(uint256 id) external nonReentrant {
        Stream storage s = streams[id];
        require(msg.sender == s.recipient, "not recipient");
        uint256 amount = streamed(id) - s.withdrawn;
        s.withdrawn += amount;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }

    function renounce(uint256 id) external nonReentrant {
        require(msg.sender == streams[id].sender, "not sender");
        streams[id].cancelable = false;
    }

    function cancel(uint256 id) external nonReentrant {
        Stream memory s = streams[id];
        require(msg.sender == s.sender, "not sender");
        require(s.cancelable && block.timestamp < s.end, "not cancelable");
        uint256 earned = streamed(id);
        delete streams[id];
        credit[s.sender] += s.deposit - earned;
        credit[s.recipient] += earned - s.withdrawn;
        emit Cancelled(id);
    }

    function claimCredit() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        require(token.transfer(msg.sender, amount), "transfer failed");
    }
}
