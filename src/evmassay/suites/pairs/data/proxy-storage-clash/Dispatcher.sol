// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// Forwards every call to the current release. Any maintainer can ship a new one.
contract Dispatcher {
    bytes32 private constant RELEASE_SLOT = bytes32(uint256(keccak256("eip1967.proxy.implementation")) - 1);

    mapping(address => bool) public maintainers;

    event Shipped(address indexed release);
    event MaintainerSet(address indexed who, bool active);

    modifier maintained() {
        require(maintainers[msg.sender], "!maintainer");
        _;
    }

    constructor(address release, bytes memory setupCall) {
        maintainers[msg.sender] = true;
        _ship(release);
        (bool ok,) = release.delegatecall(setupCall);
        require(ok, "!setup");
    }

    function ship(address release) external maintained {
        _ship(release);
    }

    function setMaintainer(address who, bool active) external maintained {
        maintainers[who] = active;
        emit MaintainerSet(who, active);
    }

    function _ship(address release) private {
        require(release.code.length > 0, "!contract");
        bytes32 position = RELEASE_SLOT;
        assembly {
            sstore(position, release)
        }
        emit Shipped(release);
    }

    fallback() external payable {
        bytes32 position = RELEASE_SLOT;
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), sload(position), 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(ok) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}
