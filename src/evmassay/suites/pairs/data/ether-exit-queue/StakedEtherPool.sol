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

contract StakedEtherPool is ReentrancyGuard {
    struct Request {
        address receiver;
        uint64 readyAt;
        uint256 assets;
    }

    uint256 public constant DELAY = 3 days;
    uint256 public constant MIN_EXIT = 0.01 ether;
    uint256 private constant OFFSET = 1e6;

    uint256 public pooled;
    uint256 public totalShares;
    uint256 public head;
    Request[] public queue;
    mapping(address => uint256) public sharesOf;
    mapping(address => uint256) public credit;

    event Requested(uint256 indexed id, address indexed receiver, uint256 assets);
    event Processed(uint256 indexed id);

    function deposit() external payable nonReentrant returns (uint256 shares) {
        shares = msg.value * (totalShares + OFFSET) / (pooled + 1);
        require(shares > 0, "zero shares");
        pooled += msg.value;
        totalShares += shares;
        sharesOf[msg.sender] += shares;
    }

    /// Tips are shared among holders; a small part goes to the named referrer.
    function tip(address referrer) external payable nonReentrant {
        require(totalShares > 0, "empty pool");
        uint256 cut = referrer == address(0) ? 0 : msg.value / 100;
        credit[referrer] += cut;
        pooled += msg.value - cut;
    }

    function requestExit(uint256 shares, address receiver) external nonReentrant returns (uint256 id) {
        require(receiver != address(0), "zero receiver");
        uint256 assets = shares * (pooled + 1) / (totalShares + OFFSET);
        require(assets >= MIN_EXIT || (assets > 0 && shares == sharesOf[msg.sender]), "too small");
        sharesOf[msg.sender] -= shares;
        totalShares -= shares;
        pooled -= assets;
        id = queue.length;
        queue.push(Request(receiver, uint64(block.timestamp + DELAY), assets));
        emit Requested(id, receiver, assets);
    }

    function processQueue(uint256 maxCount) external nonReentrant {
        for (uint256 n; n < maxCount && head < queue.length; ++n) {
            Request memory r = queue[head];
            if (r.readyAt > block.timestamp) break;
            emit Processed(head++);
            _send(r.receiver, r.assets);
        }
    }

    function collect(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _send(to, amount);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
