// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Sells a fixed allocation pro rata; commitments above the hard cap are returned.
contract OverflowSale is ReentrancyGuard {
    using TokenOps for IERC20;

    IERC20 public immutable saleToken;
    IERC20 public immutable payToken;
    address public immutable issuer;
    uint256 public immutable allocation;
    uint256 public immutable softCap;
    uint256 public immutable hardCap;

    uint256 public endTime;
    uint256 public totalCommitted;
    uint256 public accepted;
    bool public finalized;
    bool public issuerSettled;
    mapping(address => uint256) public committed;

    event Started(uint256 endTime);
    event Committed(address indexed account, uint256 amount);
    event Finalized(uint256 accepted);
    event Claimed(address indexed account, uint256 tokens, uint256 change);
    event Refunded(address indexed account, uint256 amount);

    constructor(IERC20 saleToken_, IERC20 payToken_, uint256 allocation_, uint256 softCap_, uint256 hardCap_) {
        require(saleToken_ != payToken_ && allocation_ > 0, "bad tokens");
        require(softCap_ > 0 && softCap_ <= hardCap_, "bad caps");
        saleToken = saleToken_;
        payToken = payToken_;
        issuer = msg.sender;
        allocation = allocation_;
        softCap = softCap_;
        hardCap = hardCap_;
    }

    function start(uint256 duration) external nonReentrant {
        require(msg.sender == issuer && endTime == 0, "cannot start");
        require(duration >= 1 days && duration <= 30 days, "bad duration");
        endTime = block.timestamp + duration;
        saleToken.pull(msg.sender, allocation);
        emit Started(endTime);
    }

    function commit(uint256 amount) external nonReentrant {
        require(block.timestamp < endTime, "not open");
        payToken.pull(msg.sender, amount);
        committed[msg.sender] += amount;
        totalCommitted += amount;
        emit Committed(msg.sender, amount);
    }

    function finalize() external nonReentrant {
        require(ended() && !finalized, "cannot finalize");
        require(totalCommitted >= softCap, "soft cap missed");
        require(payToken.balanceOf(address(this)) == totalCommitted, "funds missing");
        finalized = true;
        accepted = totalCommitted > hardCap ? hardCap : totalCommitted;
        emit Finalized(accepted);
    }

    function claim(address to) external nonReentrant {
        require(finalized, "not finalized");
        require(to != address(0), "zero recipient");
        uint256 amount = committed[msg.sender];
        committed[msg.sender] = 0;
        uint256 tokens = (allocation * amount) / totalCommitted;
        uint256 change = ((totalCommitted - accepted) * amount) / totalCommitted;
        saleToken.push(to, tokens);
        payToken.push(to, change);
        emit Claimed(msg.sender, tokens, change);
    }

    function refund(address to) external nonReentrant {
        require(failed(), "sale has not failed");
        require(to != address(0), "zero recipient");
        uint256 amount = committed[msg.sender];
        committed[msg.sender] = 0;
        payToken.push(to, amount);
        emit Refunded(msg.sender, amount);
    }

    function settleIssuer(address to) external nonReentrant {
        require(msg.sender == issuer && !issuerSettled, "cannot settle");
        require(to != address(0), "zero recipient");
        require(finalized || failed(), "undecided");
        issuerSettled = true;
        if (finalized) payToken.push(to, accepted);
        else saleToken.push(to, allocation);
    }

    function ended() public view returns (bool) {
        return endTime != 0 && block.timestamp >= endTime;
    }

    function failed() public view returns (bool) {
        return ended() && totalCommitted < softCap;
    }
}
