// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _lock = 1;

    modifier nonReentrant() {
        require(_lock == 1, "locked");
        _lock = 2;
        _;
        _lock = 1;
    }
}

contract JobEscrow is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Job {
        address client;
        address worker;
        uint64 deadline;
        bool disputed;
        uint256 balance;
    }

    uint256 public constant DISPUTE_WINDOW = 7 days;
    IERC20 public immutable token;
    address public immutable arbiter;
    mapping(bytes32 => Job) public jobs;
    mapping(address => uint256) public credit;

    event Created(bytes32 indexed id, address indexed client, address indexed worker, string jobRef);

    constructor(IERC20 token_, address arbiter_) {
        token = token_;
        arbiter = arbiter_;
    }

    function create(string calldata jobRef, address worker, uint64 deadline) external returns (bytes32 id) {
        require(worker != address(0) && deadline > block.timestamp, "params");
        id = keccak256(abi.encode(jobRef));
        Job storage j = jobs[id];
        j.client = msg.sender;
        j.worker = worker;
        j.deadline = deadline;
        emit Created(id, msg.sender, worker, jobRef);
    }

    function fund(bytes32 id, uint256 amount) external nonReentrant {
        Job storage j = jobs[id];
        require(msg.sender == j.client && !j.disputed && block.timestamp < j.deadline, "denied");
        j.balance += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function release(bytes32 id, uint256 amount) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client && !j.disputed, "denied");
        j.balance -= amount;
        credit[j.worker] += amount;
    }

    function dispute(bytes32 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client || msg.sender == j.worker, "not party");
        require(j.balance > 0 && block.timestamp <= j.deadline + DISPUTE_WINDOW, "closed");
        j.disputed = true;
    }

    function rule(bytes32 id, uint256 toWorker) external {
        Job storage j = jobs[id];
        require(msg.sender == arbiter && j.disputed, "denied");
        credit[j.client] += j.balance - toWorker;
        credit[j.worker] += toWorker;
        j.balance = 0;
        j.disputed = false;
    }

    function reclaim(bytes32 id) external {
        Job storage j = jobs[id];
        require(msg.sender == j.client && !j.disputed, "denied");
        require(block.timestamp > j.deadline + DISPUTE_WINDOW, "early");
        credit[j.client] += j.balance;
        j.balance = 0;
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        token.safeTransfer(to, amount);
    }
}
