// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// One leg of an atomic swap. The sender adds an ETH tip that a named relayer earns on completion;
/// the tokens themselves can go only to the named recipient or back to the sender.
contract TippedHashlockSwap {
    struct Swap { address sender; address recipient; address relayer; uint256 amount; uint256 tip; bytes32 hashlock; uint256 timeout; bool done; }

    IERC20 public immutable token;
    mapping(bytes32 => Swap) public swaps;
    mapping(address => uint256) public credit;
    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    event Unlocked(bytes32 indexed id, bytes32 secret);

    constructor(IERC20 token_) {
        token = token_;
    }

    function lock(address recipient, address relayer, uint256 amount, bytes32 hashlock, uint256 duration) external payable nonReentrant returns (bytes32 id) {
        require(recipient != address(0) && recipient != address(this) && relayer != address(0) && amount > 0, "terms");
        require(duration >= 1 hours && duration <= 30 days, "duration");
        id = keccak256(abi.encode(msg.sender, hashlock));
        require(swaps[id].sender == address(0), "used");
        swaps[id] = Swap(msg.sender, recipient, relayer, amount, msg.value, hashlock, block.timestamp + duration, false);
        _pull(token, amount);
    }

    function unlock(bytes32 id, bytes32 secret) external nonReentrant {
        Swap storage s = swaps[id];
        require(!s.done && block.timestamp < s.timeout, "over");
        require(sha256(abi.encodePacked(secret)) == s.hashlock, "secret");
        s.done = true;
        credit[s.relayer] += s.tip;
        emit Unlocked(id, secret);
        _push(token, s.recipient, s.amount);
    }

    function refund(bytes32 id) external nonReentrant {
        Swap storage s = swaps[id];
        require(msg.sender == s.sender && !s.done && block.timestamp >= s.timeout, "denied");
        s.done = true;
        credit[s.sender] += s.tip;
        _push(token, s.sender, s.amount);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }

    function _pull(IERC20 asset, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        require(asset.transferFrom(msg.sender, address(this), amount), "pull failed");
        require(asset.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) require(asset.transfer(to, amount), "push failed");
    }
}
