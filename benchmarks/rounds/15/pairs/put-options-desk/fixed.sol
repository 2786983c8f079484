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

/// @notice Physically settled, cash-secured American puts on ETH.
contract PutDesk is ReentrancyGuard {
    using TokenOps for IERC20;

    enum Status { None, Offered, Sold, Closed }

    struct Put {
        address writer;
        address holder;
        uint64 offerExpiry;
        uint64 expiry;
        Status status;
        uint256 size;
        uint256 strikeValue;
        uint256 premium;
    }

    IERC20 public immutable stable;
    uint256 public nextId;
    mapping(uint256 => Put) public puts;
    mapping(address => uint256) public stableCredit;
    mapping(address => uint256) public ethCredit;

    event Written(uint256 indexed id, address indexed writer);
    event Bought(uint256 indexed id, address indexed holder);
    event Exercised(uint256 indexed id);
    event Reclaimed(uint256 indexed id);

    constructor(IERC20 stable_) {
        stable = stable_;
    }

    function write(uint256 size, uint256 strikeValue, uint256 premium, uint64 offerExpiry, uint64 expiry)
        external
        nonReentrant
        returns (uint256 id)
    {
        require(size > 0 && strikeValue > 0, "empty option");
        require(block.timestamp < offerExpiry && offerExpiry < expiry, "bad dates");
        stable.pull(msg.sender, strikeValue);
        id = nextId++;
        puts[id] = Put(msg.sender, address(0), offerExpiry, expiry, Status.Offered, size, strikeValue, premium);
        emit Written(id, msg.sender);
    }

    function buy(uint256 id) external nonReentrant {
        Put storage p = puts[id];
        require(p.status == Status.Offered && block.timestamp < p.offerExpiry, "not on offer");
        p.status = Status.Sold;
        p.holder = msg.sender;
        stable.pull(msg.sender, p.premium);
        stableCredit[p.writer] += p.premium;
        emit Bought(id, msg.sender);
    }

    function exercise(uint256[] calldata ids) external payable nonReentrant {
        require(ids.length > 0, "no options");
        uint256 payout;
        uint256 due;
        for (uint256 i; i < ids.length; ++i) {
            Put storage p = puts[ids[i]];
            require(p.status == Status.Sold && p.holder == msg.sender, "not holder");
            require(block.timestamp < p.expiry, "expired");
            due += p.size;
            p.status = Status.Closed;
            ethCredit[p.writer] += p.size;
            payout += p.strikeValue;
            emit Exercised(ids[i]);
        }
        require(msg.value == due, "wrong value");
        stable.push(msg.sender, payout);
    }

    function reclaim(uint256 id) external nonReentrant {
        Put storage p = puts[id];
        require(p.writer == msg.sender, "not writer");
        require(p.status == Status.Offered || (p.status == Status.Sold && block.timestamp >= p.expiry), "in force");
        p.status = Status.Closed;
        stableCredit[msg.sender] += p.strikeValue;
        emit Reclaimed(id);
    }

    function withdrawStable(address to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = stableCredit[msg.sender];
        stableCredit[msg.sender] = 0;
        stable.push(to, amount);
    }

    function withdrawEth(address payable to) external nonReentrant {
        require(to != address(0), "zero recipient");
        uint256 amount = ethCredit[msg.sender];
        ethCredit[msg.sender] = 0;
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
