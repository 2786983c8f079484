// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract MilestoneEscrow {
    using SafeTransfer for IERC20;

    struct Deal {
        address client;
        address worker;
        address arbiter;
        IERC20 token;
        uint256 amount;
        uint256 deadline;
        uint256 salt;
    }
    mapping(bytes32 => uint256) public remaining;
    mapping(bytes32 => bool) public used;
    mapping(bytes32 => bool) public disputed;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Opened(bytes32 indexed id, Deal deal);

    function hashDeal(Deal calldata d) public pure returns (bytes32) {
        return keccak256(abi.encode(d.client, d.worker, d.arbiter, d.token, d.amount, d.deadline, d.salt));
    }

    function open(Deal calldata d) external nonReentrant {
        bytes32 id = hashDeal(d);
        require(d.client == msg.sender && !used[id], "bad deal");
        require(d.worker != address(0) && d.arbiter != address(0), "zero address");
        used[id] = true;
        uint256 held = d.token.balanceOf(address(this));
        d.token.safeTransferFrom(msg.sender, address(this), d.amount);
        remaining[id] = d.token.balanceOf(address(this)) - held;
        emit Opened(id, d);
    }

    function release(Deal calldata d, uint256 amount) external nonReentrant {
        require(msg.sender == d.client, "not client");
        remaining[hashDeal(d)] -= amount;
        d.token.safeTransfer(d.worker, amount);
    }

    function dispute(Deal calldata d) external {
        require(msg.sender == d.client || msg.sender == d.worker, "not party");
        require(block.timestamp <= d.deadline, "expired");
        disputed[hashDeal(d)] = true;
    }

    function rule(Deal calldata d, uint256 toWorker) external nonReentrant {
        bytes32 id = hashDeal(d);
        require(msg.sender == d.arbiter && disputed[id], "cannot rule");
        uint256 toClient = remaining[id] - toWorker;
        remaining[id] = 0;
        if (toWorker > 0) d.token.safeTransfer(d.worker, toWorker);
        if (toClient > 0) d.token.safeTransfer(d.client, toClient);
    }

    function refund(Deal calldata d) external nonReentrant {
        bytes32 id = hashDeal(d);
        require(msg.sender == d.client, "not client");
        require(block.timestamp > d.deadline && !disputed[id], "unavailable");
        uint256 amount = remaining[id];
        remaining[id] = 0;
        d.token.safeTransfer(d.client, amount);
    }
}
